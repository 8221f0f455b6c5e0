"""Rewrites a table pasted from LaTeX, Markdown or Python as plain rows and cells."""

import re

GROUP = r"\{(?:[^{}]|\{[^{}]*\})*+\}"
LATEX = [
    (r"(?<!\\)%.*", ""),
    (r"\s+", " "),
    (r"\\\\(\[[^]]{0,20}\])?|\\cr\b|\\tabularnewline", "\n"),
    (rf"\\begin\{{(tabular|array|game|longtable)[x*]?\}}(\[[^]]*\]|{GROUP})*", "\n"),
    (r"\\(begin|end)\{[^}]*\}(\[\w*!?\w*\])?|\\[\[\]]", "\n"),
    (rf"\\(cline|cmidrule(\(\w*\))?|hhline|label|rotatebox(\[\S*\])?){GROUP}", ""),
    (rf"\\multirow{GROUP}(\*|{GROUP})", ""),
    (r"\\(hline|(top|mid|bottom)rule|centering|left|right|bf|it|displaystyle)(?![a-z])", ""),
    (r"\\[dt]?frac(?:\{([^{}]*)\}|(\d))(?:\{([^{}]*)\}|(\d))", r" \1\2/\3\4"),
    (
        r"\\(text(bf|it|sc|rm)?|math(bf|rm|it)|emph|underline|boxed|caption)\b|\\textcolor\{\w*\}",
        "",
    ),
    (r"\^\{?(\*|\\ast)\}?", "*"),
    (r"(?<!\\)&|\\>", "\t"),
    (r"\\[,;:! ]|\\q?quad|~", " "),
    (r"(?<!\\)[${}]|\\[()]|\\(?=[&%$#_{}])", ""),
    (r"\\(text)?backslash", r" \\ "),
]
SPAN = re.compile(rf"\\multicolumn\{{(\d\d?)\}}{GROUP}({GROUP})")
EMPHASIS = re.compile(r"(?<![\w*])(\*\*|__)(\S(?:[^\n*_|]{0,100}\S)?)\1(?![\w*])|</?[ub]>")
LIST_START = re.compile(r"(?:(?:\w{1,9}\.)?(?:array|[Mm]atrix)\()?\[\s*\[")
BOX_DRAWING = {code: "|" if chr(code) in "│┃║" else "-" for code in range(0x2500, 0x2580)}


def plain(text: str) -> str:
    if re.search(r"\\begin\{|(?m:^[^&\n]*+&.*\\\\)", text):
        return _from_latex(text)
    text = EMPHASIS.sub(r"\2", text).translate(BOX_DRAWING)
    return _from_list(_from_list(text))  # one for each player


def _from_latex(text: str) -> str:
    text = SPAN.sub(lambda found: found[2] + "&" * (int(found[1]) - 1), text)
    for pattern, replacement in LATEX:
        text = re.sub(pattern, replacement, text)
    return text


def _from_list(text: str) -> str:
    """The first list of lists, such as [[3, 0], [5, 1]], becomes a line for each inner list."""
    found = LIST_START.search(text)
    rows, depth = [""], 2
    for at in range(found.end(), len(text)) if found else []:
        sign = text[at]
        before, depth = depth, depth + (sign == "[") - (sign == "]")
        if found and not depth:
            rest = text[at + 1 :].removeprefix(")")
            return "\n".join([text[: found.start()], *rows, rest])
        if (before, depth) == (1, 2):
            rows.append("")
        elif before > 1 and depth > 1:
            rows[-1] += " " if sign == "\n" else sign
    return text
