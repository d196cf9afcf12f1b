// What the table says beyond the standards.

const words = (text) => text.trim().split(/\s+/);
const eachSide = (...patterns) => patterns.flatMap((pattern) => words('top right bottom left').map((side) => pattern.replace('*', side)));

/** The longhands that move or size boxes, and that layout honours. */
export const HONOURED = [
  ...words(`font-size line-height white-space display position box-sizing width height min-width min-height max-width
    max-height aspect-ratio overflow-x overflow-y flex-direction flex-wrap flex-grow flex-shrink flex-basis order
    justify-content justify-items align-content align-items align-self column-gap row-gap grid-template-columns
    grid-template-rows grid-auto-rows grid-column`),
  ...eachSide('*', 'margin-*', 'padding-*', 'border-*-width', 'border-*-style'),
];

/** Those that layout does not honour. A box that has one is a gap. */
export const IGNORED = words(`float columns column-count column-width writing-mode zoom content-visibility grid
  grid-template grid-template-areas grid-area grid-row grid-row-start grid-row-end grid-column-start grid-column-end
  grid-auto-flow grid-auto-columns justify-self -webkit-line-clamp perspective offset-path`);

/** Those that a compositor animates without the page's thread. */
export const COMPOSITED = words('backdrop-filter filter opacity rotate scale transform translate');

/** Keywords of no standard, which Chromium is asked about too. */
export const LEGACY_KEYWORDS = words(`-webkit-box -webkit-inline-box -webkit-flex -webkit-inline-flex -webkit-left
  -webkit-right -webkit-center -webkit-auto -webkit-match-parent -webkit-fill-available -webkit-min-content
  -webkit-max-content -webkit-fit-content -webkit-grab -webkit-grabbing -webkit-zoom-in -webkit-zoom-out -webkit-isolate
  -webkit-plaintext -webkit-optimize-contrast -webkit-baseline-middle -webkit-xxx-large overlay antialiased
  subpixel-antialiased horizontal vertical inline-axis block-axis slider-vertical read-only read-write
  read-write-plaintext-only element drag no-drag lr lr-tb rl rl-tb tb tb-rl before after logical visual border padding
  content source-over source-in source-out source-atop destination-over destination-in destination-out destination-atop
  xor copy plus-lighter after-white-space dynamic static optimizespeed optimizequality text-before-edge text-after-edge`);

const anything = (names) => words(names).map((name) => `${name}( <any-value> )`).join(' | ');

/** Grammars for the types that the standards give in prose, or that Chromium reads otherwise. */
export const TYPES = {
  top: '<length> | auto',
  right: '<length> | auto',
  bottom: '<length> | auto',
  left: '<length> | auto',
  'rect()': "rect( [ <length-percentage> | auto ]{4} [ round <'border-radius'> ]? ) | rect( [ <length> | auto ]#{4} )",
  url: '<url-token> | url( <string> )',
  'calc-size()': 'calc-size( <any-value> )',
  'size-keyword': '<ident>',
  'timeline-range-name': 'cover | contain | entry | exit | entry-crossing | exit-crossing | scroll',
  'animation-action': '<ident>',
};

/** What Chromium takes besides a type's or a property's grammar. */
export const ALSO = {
  image: anything(`-webkit-gradient -webkit-linear-gradient -webkit-radial-gradient -webkit-repeating-linear-gradient
    -webkit-repeating-radial-gradient -webkit-image-set -webkit-cross-fade`),
  color: '-webkit-link | -webkit-activelink | -webkit-focus-ring-color',
  "'outline'": "auto || <'outline-width'> || <'outline-color'>",
  "'overflow'": "[ <'overflow-x'> | overlay ]{2}",
  "'cx'": '<number>',
  "'cy'": '<number>',
  "'r'": '<number>',
  "'rx'": '<number>',
  "'ry'": '<number>',
  "'x'": '<number>',
  "'y'": '<number>',
  paint: '<color> | <url> [ none | <color> ]?',
  'circle()': 'circle( <length-percentage [0,∞]> [ at <position> ]? )',
  "'d'": '<path()>',
  "'-webkit-mask-composite'": '<ident>#',
};
