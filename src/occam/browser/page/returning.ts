const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];

/** Whether the reader came by Back or by a reload. */
export const isReturning = arrival !== undefined && arrival.type !== "navigate";
