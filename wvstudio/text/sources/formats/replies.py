"""Takes from an e-mail what it quotes of earlier ones. Quotations are known by shape, in any language."""

import re

_DAY = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[/.]\d\d?[/.]\d\d")
_CLOCK = re.compile(r"\d[:.]\d\d")
_ADDRESS = re.compile(r"\w@\w")
_HEADER = re.compile(r"\*?[^\W\d][\w -]{0,20}\*? ?[:：]")
_FROM = re.compile(r"\*?(?:From|Von|De|Da|Van|Od|Fra|Från|От|发件人|寄件者|差出人|보낸 사람)\b")
_RULE = re.compile(r"[-_]{4,}(?:[^-_]{3,40}[-_]{4,})?")  # as in -----Original Message-----
_WROTE = re.compile(r"(?i)wr[oi]te|schr[ie]|écrit|escr[ie]|scritto|skre[iv]|пи[сш]|写道|寫道")
_LONGEST_ATTRIBUTION = 250  # characters


def own_words(text: str) -> str:
    """Answers that stand between or below quoted lines are kept."""
    lines = text.split("\n")
    kept: list[str] = []
    was_quoted = False
    for index, line in enumerate(lines):
        is_quoted = line.startswith(">")
        if is_quoted and not was_quoted:
            _drop_attribution(kept)
        elif not is_quoted and _begins_earlier_message(lines[index : index + 14]):
            while kept and (not kept[-1].strip() or _RULE.fullmatch(kept[-1].strip())):
                kept.pop()
            break
        kept.append("" if is_quoted else line)
        was_quoted = is_quoted
    return "\n".join(kept)


def _drop_attribution(above: list[str]) -> None:
    """Such as “On 4 March 2024, Ada <ada@example.org> wrote:”, which may take two lines."""
    while above and not above[-1].strip():
        above.pop()
    if above and len(above[-1]) < _LONGEST_ATTRIBUTION and above[-1].rstrip().endswith((":", "：")):
        is_wrapped = len(above) > 1 and not _DAY.search(above[-1])
        if is_wrapped and _is_dated(above[-2]):
            del above[-2:]
        elif any(sign.search(above[-1]) for sign in (_DAY, _ADDRESS, _WROTE)):
            del above[-1]


def _begins_earlier_message(lines: list[str]) -> bool:
    """Some programs mark no lines, and put the earlier message under its headers or attribution."""
    first = lines[0].strip()
    below = [line.strip() for line in lines[1:] if line.strip()]
    if first.endswith((":", "：")) and len(first) < _LONGEST_ATTRIBUTION and below:
        is_attribution = _is_dated(first) and (_WROTE.search(first) or ">:" in first)
        return bool(is_attribution) and not below[0].startswith(">")
    is_ruled = bool(_RULE.fullmatch(first))
    if not (is_ruled or _HEADER.match(first)):
        return False
    block = below[:5] if is_ruled else [first, *below[:4]]
    headers = [line for line in block if _HEADER.match(line)]
    if len(headers) < 3 or headers[0] != block[0]:
        return False
    dated = [index for index, header in enumerate(headers) if index and _is_dated(header)]
    # An invitation or a ticket has such lines too, but no sender followed by the time of sending.
    is_from = bool(is_ruled or _FROM.match(block[0]))
    is_complete = dated[:1] == [1] or len(headers) > 3
    return bool(dated) and (bool(_ADDRESS.search(block[0])) or (is_from and is_complete))


def _is_dated(line: str) -> bool:
    return bool(_DAY.search(line) and _CLOCK.search(line))
