export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #faf9f6; --card: #fff; --ink: #1f2328; --faint: #666d76; --rule: #e6e3dc;
  --green: #17795a; --blue: #3560c4; --red: #bf3f2c; --violet: #7a4bc2; --amber: #93650a;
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
header p { color: var(--faint); }
.totals { display: flex; flex-wrap: wrap; gap: 8px 28px; font-size: 13px; }
.totals b { display: block; color: var(--ink); font-size: 22px; line-height: 1.2; font-weight: 600; }

figure, input { background: var(--card); border: 1px solid var(--rule); border-radius: 10px; }
figure { margin: 20px 0 4px; padding: 14px 16px 10px; }
figcaption { color: var(--faint); font-size: 13px; }
svg { display: block; width: 100%; }
svg text { fill: var(--faint); font-size: 12px; }
.grid { stroke: var(--rule); }
.area { fill: var(--green); opacity: 0.1; }
.line { fill: none; stroke: var(--green); stroke-width: 2; stroke-linejoin: round; }
circle { fill: var(--tone, var(--faint)); stroke: var(--card); }

search { display: flex; gap: 12px; align-items: center; position: sticky; top: 0; z-index: 1; }
search { padding: 10px 0; background: var(--page); }
input { flex: 1; min-width: 0; padding: 9px 14px; color: inherit; font: inherit; }
output { color: var(--faint); white-space: nowrap; }
output:empty, li[hidden] { display: none; }

.learn, .remember { --tone: var(--green); }
.update { --tone: var(--blue); }
.revert, .forget { --tone: var(--red); }
.identity, .import { --tone: var(--violet); }
.propose, .reject { --tone: var(--amber); }

ol { padding: 0; list-style: none; }
li { display: grid; grid-template-columns: 88px 84px 1fr; gap: 4px 14px; align-items: baseline; }
li { padding: 11px 8px; border-bottom: 1px solid var(--rule); scroll-margin-top: 72px; }
li { content-visibility: auto; contain-intrinsic-size: auto 80px; }
li:target { background: color-mix(in srgb, var(--amber) 12%, transparent); }
time, footer { color: var(--faint); font-size: 12.5px; font-variant-numeric: tabular-nums; }
.kind { padding: 2px 0; border-radius: 99px; font-size: 12px; font-weight: 600; text-align: center; }
.kind { color: var(--tone, var(--faint)); background: color-mix(in srgb, currentColor 12%, transparent); }
ins, del, q { display: block; }
ins, li p { font-weight: 500; text-decoration: none; }
del, .reverted ins { color: var(--faint); font-weight: 400; text-decoration: line-through; }
.reverted del { text-decoration: none; }
q { color: var(--faint); font-style: italic; }
footer { display: flex; flex-wrap: wrap; gap: 0 12px; align-items: baseline; margin-top: 2px; }
footer a { color: var(--red); }
code { font: 12px ui-monospace, monospace; }
@media (max-width: 560px) {
  li div { grid-column: 1 / -1; }
  svg text { font-size: 20px; }
}
`;
