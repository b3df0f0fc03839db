// Keeps the moment in the address: #tick=120&unit=7&x=31.5&y=12&zoom=4&flow&follow
/* exported readAddress, writeAddress */

const switches = ["zones", "portals", "flow", "follow"];
// Browsers refuse a page that changes its address more often than this.
const addressPauseMs = 350;
const address = { known: location.hash, wanted: location.hash, isPausing: false };

/** A number that is missing or malformed is null. */
function readAddress() {
  address.known = address.wanted = location.hash;
  const words = new URLSearchParams(location.hash.slice(1));
  const numberOf = (name) => (words.get(name)?.trim() && Number.isFinite(Number(words.get(name))) ? Number(words.get(name)) : null);
  return Object.fromEntries([
    ...["tick", "unit", "x", "y", "zoom"].map((name) => [name, numberOf(name)]),
    ...switches.map((name) => [name, words.has(name)]),
  ]);
}

function flushAddress() {
  // An address that has just been pasted must not be overwritten before it is read.
  address.isPausing = location.hash === address.known && address.wanted !== address.known;
  if (!address.isPausing) return;
  address.known = address.wanted;
  history.replaceState(null, "", address.wanted);
  setTimeout(flushAddress, addressPauseMs);
}

/** Takes what readAddress() gives. */
function writeAddress(moment) {
  const words = Object.entries(moment).filter(([, value]) => value !== null && value !== false);
  address.wanted = `#${words.map(([name, value]) => (value === true ? name : `${name}=${Number(value.toFixed(3))}`)).join("&")}`;
  if (!address.isPausing) flushAddress();
}
