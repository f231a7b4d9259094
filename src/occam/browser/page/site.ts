// Where this page's files are. The build says so in the page's head.
import { data, find } from "../shared/dom.ts";

const settings = find(document, "meta[name=occam]");
const address = (name: string) => new URL(data(settings, name), location.href).href;

export const places = { home: address("home"), libraries: address("libraries") };
export const root = new URL("../../..", places.home);
/** The address that the build expected the site to have. */
export const builtFor = data(settings, "site");
export const startsAtOnce = "start" in settings.dataset;
/** Why Python cannot start here, if it cannot. */
export const noPython =
  location.protocol === "file:"
    ? "Python cannot start on a page opened from disk: run “occam serve” to bring it to life."
    : "";
