export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #faf9f6; --card: #fff; --ink: #1f2328; --faint: #585f68; --rule: #e6e3dc;
  --green: #10684c; --blue: #2a53b3; --red: #a63121; --violet: #6b3db3; --amber: #7a5305;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #14161a; --card: #1c1f25; --ink: #e8e6e1; --faint: #9aa1ab; --rule: #2e323a;
    --green: #56c79f; --blue: #86a8f7; --red: #f58c7a; --violet: #bb9af2; --amber: #e0b455;
  }
}
* { box-sizing: border-box; margin: 0; }
body { background: var(--page); color: var(--ink); font: 15px/1.45 Inter, system-ui, sans-serif; }
main { max-width: 880px; margin: auto; padding: 32px 24px 64px; overflow-wrap: anywhere; }

header { display: flex; flex-wrap: wrap; gap: 12px 32px; align-items: end; justify-content: space-between; }
h1 { font-size: 32px; line-height: 1.15; letter-spacing: -0.02em; }
h2 { margin-top: 24px; font-size: 17px; }
header p { color: var(--faint); }
.totals { display: flex; flex-wrap: wrap; gap: 8px 28px; font-size: 13px; }
.totals b { display: block; color: var(--ink); font-size: 22px; line-height: 1.2; font-weight: 600; }

figure, input, #today { background: var(--card); border: 1px solid var(--rule); border-radius: 10px; }
figure { margin-top: 20px; padding: 14px 22px 34px 16px; }
figcaption { margin-bottom: 14px; color: var(--faint); font-size: 13px; }
svg { overflow: visible; }
figure > svg { display: block; width: calc(100% - 40px); height: 120px; margin-left: 40px; }
svg text { fill: var(--faint); font-size: 12px; }
svg line { stroke: var(--rule); }
.area { fill: var(--green); opacity: 0.1; }
.line { fill: none; stroke: var(--green); stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.dashed { stroke-width: 1; stroke-dasharray: 4 3; }
circle { fill: var(--tone, var(--faint)); stroke: var(--card); }

#today { margin-top: 10px; padding: 8px 16px; columns: 2 300px; column-gap: 32px; font-size: 14px; }
#today .note { column-span: all; }
details { padding: 6px 0; break-inside: avoid; }
summary { font-weight: 600; cursor: pointer; }
details p { margin: 2px 0 0 15px; }
details a { color: inherit; text-decoration: none; }
details a:hover { text-decoration: underline; }
small, .note { color: var(--faint); font-weight: 400; }
.note { padding: 10px 0; }

/* As tall as the window, so that the search box stays put while the list shrinks. */
#changes { min-height: 100vh; }
search { display: flex; gap: 12px; align-items: center; position: sticky; top: 0; z-index: 1; }
search { padding: 10px 0; background: var(--page); }
input { flex: 1; min-width: 0; padding: 9px 14px; color: inherit; font: inherit; }
::placeholder { color: var(--faint); }
output { color: var(--faint); white-space: nowrap; }
output:empty, li[hidden] { display: none; }

.learn, .remember, .pin { --tone: var(--green); }
.update, .reword { --tone: var(--blue); }
.revert, .withdraw, .forget { --tone: var(--red); }
.identity, .import { --tone: var(--violet); }
.propose, .reject { --tone: var(--amber); }

ol { padding: 0; list-style: none; }
li { display: grid; grid-template-columns: 88px 84px 1fr; gap: 4px 14px; align-items: baseline; }
li { padding: 11px 8px; border-bottom: 1px solid var(--rule); scroll-margin-top: 72px; }
li { content-visibility: auto; contain-intrinsic-size: auto 80px; }
li:target { background: var(--card); box-shadow: inset 3px 0 var(--amber); }
time, footer, li a, small { color: var(--faint); font-size: 12.5px; font-variant-numeric: tabular-nums; }
.kind { padding: 2px 0; border-radius: 99px; font-size: 12px; font-weight: 600; text-align: center; }
.kind { color: var(--tone, var(--faint)); background: color-mix(in srgb, currentColor 12%, transparent); }
ins, li p > bdi { font-weight: 500; text-decoration: none; }
del, .gone ins { color: var(--faint); font-weight: 400; text-decoration: line-through; }
.reverted del { text-decoration: none; }
.quote { color: var(--faint); }
q { font-style: italic; }
li a { color: var(--blue); white-space: nowrap; }
li p a, li p small { margin-left: 6px; }
footer { display: flex; flex-wrap: wrap; gap: 0 14px; align-items: baseline; margin-top: 2px; }
code { font: 12px ui-monospace, monospace; }
@media (max-width: 560px) {
  main { padding: 24px 16px; }
  li div { grid-column: 1 / -1; }
}
`;
