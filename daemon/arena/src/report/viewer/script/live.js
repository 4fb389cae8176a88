// A served page keeps its `data-live` parts up to date, by asking for itself again.

const POLL_MS = 5000;

/** Keeps what is unchanged, and each table's scrolling. @param {Element} old @param {Element} fresh */
function replacePart(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const offsets = [...old.querySelectorAll('.scroll')].map((table) => ({
    left: table.scrollLeft,
    top: table.scrollTop,
  }));
  old.replaceWith(fresh);
  fresh.querySelectorAll('.scroll').forEach((table, index) => table.scrollTo(offsets[index]));
}

/** @param {(fresh: Document) => void} tell */
export async function keepFresh(tell) {
  let seen = '';
  while (location.protocol !== 'file:' && document.querySelector('[data-live]')) {
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    if (document.hidden || !getSelection()?.isCollapsed) continue;
    // While the server is away, the page stays as it is.
    const text = await fetch(location.href, { cache: 'no-cache' })
      .then((response) => (response.ok ? response.text() : seen))
      .catch(() => seen);
    if (text === seen) continue;
    seen = text;
    const fresh = new DOMParser().parseFromString(text, 'text/html');
    for (const old of document.querySelectorAll('[data-live]')) replacePart(old, fresh.getElementById(old.id) ?? old);
    tell(fresh);
  }
}
