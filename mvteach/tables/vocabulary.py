"""The words by which people label columns and rows."""

import re

from ..core.cells import Kind, kind_of

FORMULA_START = ("=", "+", "-", "@", "\t", "\r")


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


ID_NAME = _any_case(
    r"(sample|specimen|analysis|spot|probe|muestra|[ée]chantillon)"
    r"[ _.-]*(id|name|code|no\.?|nr\.?|number|#)?"
    r"|(.*[ _.-])?id|(lab|field)[ _.-]*(no\.?|nr\.?|number|code)|(?-i:.*[a-z]I[Dd])"
    r"|analyte symbol"
)
# Compass readings are written with leading zeros, as IDs are.
BEARING_NAME = _any_case(r"(strike|dip|azimuth|bearing|trend|plunge)(\b|_).*")
COORDINATE_NAME = _any_case(
    r"(lat|latitude|lon|long|longitude|easting|northing|east|north|utm\w*|[xy]_?coo\w*)([\W_].*)?"
    r"|[xy][ _(\[]+k?m[)\]]?|(?-i:[xy])"
)
CODE_NAME = _any_case(
    r"(.*[ _])?(site|station|code|number|nr|year|month|batch|group|class)|(?-i:no|No)\.?"
)
# Where, when or in which fraction a sample was taken, as against what was measured in it.
SETTING_NAME = _any_case(r"(.*[\W_])?(phi|elev|elevation|altitude|depth|age|date|time)([\W_].*)?")
SIGNED_NAME = re.compile(
    r"(d|D|[Ee]ps\w*?|e)[ _]?(\d+[A-Z]|D\b|Nd|Hf).*|[δΔε].*|.*(_|°)C\)?"
    r"|(?i:(delta|log|ln|[aci]lr|temp|skew).*|(eh|orp|loi|t)([\W_].*)?)"
)
CONCENTRATION_UNIT = _any_case(r".*(%|pp[mbt]|g ?/).*")
CONCENTRATION_SCALE = _any_case(
    r"(?P<percent>(?<!\d)(?<!\d )%)"
    r"|(?P<ppm>ppm|mg/(kg|l)|[µμu]g/g|\bg/t)|(?P<ppb>ppb|[µμu]g/(kg|l)|ng/g)"
)
TOTAL_NAME = _any_case(r"(total|sum|summe|suma|totale?|tot\.?)(\s*[(\[].*|[ _]*(wt)?[ .]?%)?")
ERROR_NAME = _any_case(r".+[\W_](error|err\.?|sd|[12] ?(s|σ|sigma|sd|se)|uncertainty|lod|dl|limit)")
NOT_A_PART = _any_case(f"{TOTAL_NAME.pattern}|{ERROR_NAME.pattern}|(?-i:pH|n)")
PLACE_OR_CODE = _any_case(f"{COORDINATE_NAME.pattern}|{CODE_NAME.pattern}|{SETTING_NAME.pattern}")
ELEMENT_NAME = re.compile(
    "(Ag|Al|As|Au|Ba?|Be|Bi|Br|C[adelorsu]?|Dy|Er|Eu|Fe|G[ade]|H[fgo]|I[nr]|K|L[aiu]|M[gno]|N[abdi]"
    r"|P[bdrt]?|R[behu]|S[bceimnr]?|T[abehilm]|[UVWY]|Yb|Z[nr])([\W_].*)?"
)
OXIDE_NAME = re.compile(r"([A-Z][a-z]?\d?O\d?[tT*]?|LOI)([\W_].*)?")

UNIT = re.compile(
    r"[(\[].*[)\]]|(?i:wt|vol|mol|at|weight|mass)?[. -]*%( ?[mwv]/[mwv])?|‰[ A-Z-]*|°\w?"
    r"|[nµμumckd]?(g|m|mol|eq|S|Bq|v|w)[²³23]? ?/ ?\w+|[nµμumckd]?[mgLlsV][²³23]?"
    r"|[nµμumk]?(g|mol|eq|S|Bq)( \w+/\w+| \w+[-−⁻][13¹³]|/\w+ as \w+)"
    r"|[kMG](a|yr|Pa)|(?i:pp[mbt]|pct|percent|per ?mil+e?|deg\w*|phi|cps|counts?|years?|yr|ft|NTU"
    r"|ratio|units?|metres|meters|microns?|SI|apfu|k?bar)"
)
UNITS_LABEL = _any_case(r"(units?|einheit(en)?|unités?|unidad(es)?)( symbol)?:?")
LIMITS_LABEL = _any_case(
    r"(?:(?:lower |method |l)?(?:detection|reporting|det\.)(?: ?limits?)?|lower limits?"
    r"|(?:lower )?limits? of (?:detection|reporting)|l\.?o\.?[dr]|lld|[mlr]?d\.?l|nachweisgrenze)"
    r"\.?(?: ?[(\[].*|,? (?:in )?(?:pp[mbt]|(?:wt ?)?%|\w*g/\w+))?:?"
)
METHOD_LABEL = _any_case(
    r"((analy\w+ )?(method|technique|instrument|scheme)s?( code)?|upper (.* )?limits?"
    r"|u(pper )?detection|udl|loq|limits? of quanti\w+|quanti\w+ limits?)( ?\(.*\))?:?"
)
SUMMARY_LABEL = _any_case(
    r"^(?:(?:grand |sub)?totals?|sum|summe|(?:\w++ )?(?:mean|average|avg\.?)|median|mittelwert"
    r"|moyenne|min(?:imum)?|max(?:imum)?|(?:% ?)?r?s\.?d\.?(?: ?%)?|[12] ?(?:σ|sigma|s\.?[de]\.?)"
    r"|st(?:an)?d?(?:ard)?\.? ?dev\w*\.?|variance|count|uncertainty|precision|units)"
    r"(?::| ?\(.*\)| (?:of|for) .*|[,;]? n ?= ?\d+)?$"
)
# These could name samples, so they count only next to a summary.
STATISTIC_LABEL = _any_case(
    r"(n|no\.?( of .*)?|s|σ|sigma|std|s\.?e\.?m?\.?|c\.?v\.?|range|mode|mad|iqr|skew\w*|kurt\w*"
    r"|geomean|\d+ ?%|.*(error|percentile|quartile))( ?%| ?\(.*\))?:?"
)
CONTROL_LABEL = _any_case(
    r"(.*[\W_])?(blank|blk|std|standard|crm|srm|qc|oreas|nist|dup|duplicate)([\W\d_].*)?"
)


def shape(label: str) -> str:
    """'KS-017' and 'B-2' share the shape 'a-9'."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", label))


def scale_of(text: str) -> str | None:
    """Whether a unit, or a name that includes one, means "percent", "ppm" or "ppb"."""
    found = CONCENTRATION_SCALE.search(text)
    return found.lastgroup if found else None


def names_no_sample(label: str) -> bool:
    """Whether a row so labelled would be taken for a summary, or for limits, units or methods."""
    patterns = (SUMMARY_LABEL, LIMITS_LABEL, UNITS_LABEL, METHOD_LABEL)
    return any(pattern.fullmatch(label) for pattern in patterns)


def names_limits(label: str) -> bool:
    """Whether a row so labelled surely holds detection limits. "DL" could be a sample."""
    return len(label) > 2 and bool(LIMITS_LABEL.fullmatch(label))


def could_be_mistaken(text: str) -> bool:
    """Whether a label could be taken for a formula, a reading or a row that is no sample."""
    return (
        text.startswith((*FORMULA_START, "#"))
        or Kind.EMPTY < kind_of(text) < Kind.FLAGGED
        or text.startswith(("<", ">", "≤", "≥"))
        or text.lower() in ("true", "false")
        or names_no_sample(text)
    )


def unmarked(text: str) -> str:
    """Remove an apostrophe that says "this is text", as it does in a spreadsheet."""
    return text[1:] if text[:1] == "'" and could_be_mistaken(text.lstrip("'")) else text
