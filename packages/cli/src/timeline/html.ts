import { CONTROLS } from "../terminal.ts";

/** Markup that is safe to put in a page. */
export type Html = { markup: string };

type Value = Html | string | number | false | undefined | Value[];

/** A template in which every value is escaped, unless it is markup already. */
export function html(template: TemplateStringsArray, ...values: Value[]): Html {
  return { markup: String.raw({ raw: template }, ...values.map(toMarkup)) };
}

function toMarkup(value: Value): string {
  if (value === undefined || value === false) return "";
  if (Array.isArray(value)) return value.map(toMarkup).join("");
  if (typeof value === "object") return value.markup;
  return String(value)
    .replace(CONTROLS, " ")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
