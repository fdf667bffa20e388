// Text from the user or the model only ever enters the page through these, as text nodes.

export const byId = (id) => document.getElementById(id);

export function element(name, properties, children = []) {
  const made = Object.assign(document.createElement(name), properties);
  for (const child of children) made.append(child);
  return made;
}

export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
