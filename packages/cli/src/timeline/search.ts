/** The page's one script. The page is complete without it, and it holds no stored text. */
export const SEARCH: string = String.raw`
const [input, output, section] = ["input", "output", "#changes"].map((name) => document.querySelector(name));
const plain = (text) => text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
const rows = Array.from(section.querySelectorAll("li"), (row) => {
  const parts = row.querySelectorAll("time, .kind, ins, del, q, code, bdi");
  return { row, text: plain(Array.from(parts, (part) => part.textContent).join(" ")) };
});

function filter() {
  // Without its ending, "peanuts" finds "peanut", and "allergy" finds "allergic".
  const words = plain(input.value).split(/\s+/).map((word) => word.replace(/(?<=\S{3})(ies|es|s)$|(?<=\S{4})(ing|ed|y)$/, ""));
  for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
  const shown = rows.filter(({ row }) => !row.hidden).length;
  output.value = input.value ? shown + " of " + rows.length : "";
  document.querySelector("#no-match").hidden = shown > 0;
}

function reveal(hash) {
  const row = document.getElementById(hash.slice(1));
  if (!row?.hidden) return;
  input.value = "";
  filter();
  row.scrollIntoView();
}

input.addEventListener("input", () => {
  filter();
  if (section.getBoundingClientRect().top < 0) section.scrollIntoView();
});
// Going back restores the query without an input event.
addEventListener("pageshow", () => setTimeout(filter));
addEventListener("hashchange", () => reveal(location.hash));
// A link to where the page already is doesn't change the hash.
addEventListener("click", ({ target }) => reveal(target.closest("a")?.getAttribute("href") ?? ""));`;
