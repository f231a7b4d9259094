/** What a page tells the service worker: its files, whether it runs Python, and whether data are cheap. */
export interface Visit {
  used: string[];
  python: boolean;
  whole: boolean;
}
