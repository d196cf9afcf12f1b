// What the table says beyond the standards.

const words = (text) => text.trim().split(/\s+/);
const sides = (pattern) => ['left right', 'top bottom'].map((axis) => axis.replace(/\w+/g, (side) => pattern.replace('*', side))).join(', ');

/**
 * The longhands that layout reads, by Go type and field. Several make an array, by axis and then by side.
 * Each of them dirties layout, unless it is in COMPOSITED or READ_AFTER_LAYOUT.
 */
export const FIELDS = {
  'keyword.Keyword': {
    Display: 'display', Position: 'position', Float: 'float', Clear: 'clear', BoxSizing: 'box-sizing',
    Overflow: 'overflow-x overflow-y', BorderStyle: sides('border-*-style'), ContentVisibility: 'content-visibility',
    FlexDirection: 'flex-direction', FlexWrap: 'flex-wrap', BoxOrient: '-webkit-box-orient',
    TableLayout: 'table-layout', BorderCollapse: 'border-collapse', CaptionSide: 'caption-side',
    Direction: 'direction', UnicodeBidi: 'unicode-bidi', TextAlign: 'text-align', TextAlignLast: 'text-align-last',
    WhiteSpaceCollapse: 'white-space-collapse', TextWrapMode: 'text-wrap-mode', TextWrapStyle: 'text-wrap-style',
    WordBreak: 'word-break', OverflowWrap: 'overflow-wrap', LineBreak: 'line-break', Hyphens: 'hyphens',
    TextTransform: 'text-transform', FontKerning: 'font-kerning', ListStylePosition: 'list-style-position',
    Appearance: 'appearance', FieldSizing: 'field-sizing',
    Visibility: 'visibility', PointerEvents: 'pointer-events', Isolation: 'isolation', MixBlendMode: 'mix-blend-mode',
    TransformStyle: 'transform-style', ScrollBehavior: 'scroll-behavior', OverflowAnchor: 'overflow-anchor',
  },
  'values.Keywords': {
    Contain: 'contain', ContainerType: 'container-type', GridAutoFlow: 'grid-auto-flow',
    FontVariantNumeric: 'font-variant-numeric', FontVariantLigatures: 'font-variant-ligatures',
  },
  'values.Length': {
    Size: 'width height', MinSize: 'min-width min-height', MaxSize: 'max-width max-height',
    Inset: sides('*'), Margin: sides('margin-*'), Padding: sides('padding-*'), BorderWidth: sides('border-*-width'),
    FlexBasis: 'flex-basis', Gap: 'column-gap row-gap',
    BorderSpacing: '-webkit-border-horizontal-spacing -webkit-border-vertical-spacing',
    FontSize: 'font-size', FontStretch: 'font-stretch', LetterSpacing: 'letter-spacing', WordSpacing: 'word-spacing',
    TextIndent: 'text-indent', VerticalAlign: 'vertical-align',
    ScrollMargin: sides('scroll-margin-*'), ScrollPadding: sides('scroll-padding-*'),
  },
  'values.Multiple': { LineHeight: 'line-height', TabSize: 'tab-size' },
  'values.Number': { FlexGrow: 'flex-grow', FlexShrink: 'flex-shrink', Order: 'order', FontWeight: 'font-weight', Opacity: 'opacity' },
  'values.Integer': { ZIndex: 'z-index', LineClamp: '-webkit-line-clamp' },
  'values.Ratio': { AspectRatio: 'aspect-ratio' },
  'values.IntrinsicSize': { ContainIntrinsicSize: 'contain-intrinsic-width contain-intrinsic-height' },
  'values.Alignment': {
    PlaceContent: 'justify-content align-content', PlaceItems: 'justify-items align-items', PlaceSelf: 'justify-self align-self',
  },
  'values.Tracks': { GridTemplate: 'grid-template-columns grid-template-rows', GridAuto: 'grid-auto-columns grid-auto-rows' },
  'values.Areas': { GridTemplateAreas: 'grid-template-areas' },
  'values.GridLine': { GridArea: 'grid-column-start grid-column-end, grid-row-start grid-row-end' },
  'values.Content': { Content: 'content' },
  'values.Text': {
    FontFamily: 'font-family', FontStyle: 'font-style', FontFeatureSettings: 'font-feature-settings',
    FontVariationSettings: 'font-variation-settings', ListStyleType: 'list-style-type', ContainerName: 'container-name',
    Transform: 'transform', Translate: 'translate', Rotate: 'rotate', Scale: 'scale', TransformOrigin: 'transform-origin',
    Filter: 'filter', BackdropFilter: 'backdrop-filter', ClipPath: 'clip-path', WillChange: 'will-change',
  },
};

/** The fields that only hit testing, scrolling and the reading of geometry need. */
export const READ_AFTER_LAYOUT = words(`Visibility PointerEvents Isolation MixBlendMode TransformStyle ScrollBehavior
  OverflowAnchor ScrollMargin ScrollPadding ZIndex TransformOrigin ClipPath WillChange`);

/** The keywords of those longhands that layout does not honour. A box that has one is a gap. */
export const IGNORED_KEYWORDS = {
  display: 'math ruby ruby-text',
  'container-type': 'scroll-state',
  hyphens: 'auto',
  'word-break': 'auto-phrase',
  'text-transform': 'math-auto',
  appearance: 'base-select slider-vertical',
  'align-self': 'anchor-center',
  'justify-self': 'anchor-center',
};

/** The longhands that move or size boxes, and that layout does not read. A box that sets one is a gap. */
export const IGNORED = words(`baseline-source box-decoration-break column-count column-height column-width font-size-adjust
  font-variant-caps font-variant-east-asian font-variant-position initial-letter margin-trim object-view-box offset-path
  perspective position-area position-try-fallbacks shape-outside text-autospace text-box-trim text-emphasis-style
  writing-mode zoom`);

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
