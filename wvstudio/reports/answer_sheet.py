"""A student's answers as one self-contained HTML page, with the numbers and pictures behind them."""

import base64
import time
from collections.abc import Sequence
from html import escape
from typing import Any

from wvstudio.analysis.lessons.checking import check_formulas
from wvstudio.analysis.lessons.prose import to_html
from wvstudio.common import resource
from wvstudio.i18n import tr
from wvstudio.storage.lessons.homework import Answer, Homework
from wvstudio.typesetting import SET_AT, extent, typeset
from wvstudio.version import __version__


def score_text(answers: Sequence[Answer | None]) -> str:
    given = [each for each in answers if each]
    return tr(
        "{done} of {count} answered, {right} right",
        done=len(given),
        count=len(answers),
        right=sum(each.is_right for each in given),
    )


def _address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _formula(latex: str) -> str:
    (svg,) = typeset((latex,))
    _, above, below = (each / SET_AT for each in extent(svg))
    style = f"height:{above + below:.2f}em;vertical-align:{-below:.2f}em"
    return f'<img alt="{escape(latex)}" style="{style}" src="{_address("svg+xml", svg.encode())}">'


def _question(homework: Homework, number: int, answer: Answer | None) -> dict[str, Any]:
    question = homework.lesson.questions[number]
    inserts = answer.inserts if answer else {}
    prompt = to_html(question.prompt.source, inserts, _formula, inline=True)
    if not answer:
        return {"prompt": prompt, "verdict": tr("Not answered."), "rows": [], "explanation": ""}
    picture = homework.picture(number)
    return {
        "prompt": prompt,
        "verdict": f"✓ {tr('Right.')}" if answer.is_right else f"✗ {tr('Not so.')}",
        "is_wrong": not answer.is_right,
        "rows": [
            (tr("Your answer"), answer.given),
            *[(tr("The right answer"), answer.right)] * (not answer.is_right),
            *answer.figures.items(),
            (tr("Attempt {number}", number=answer.attempt), answer.time),
        ],
        "explanation": to_html(question.explanation.source, inserts, _formula),
        "picture": picture and _address("png", picture),
    }


def answer_sheet(student: str, homeworks: Sequence[Homework]) -> str:
    import jinja2

    lessons = []
    every_answer: list[Answer | None] = []
    for homework in homeworks:
        check_formulas(homework.lesson)
        answers = homework.answers
        every_answer += answers
        questions = [_question(homework, *each) for each in enumerate(answers)]
        lessons.append(
            {"title": homework.lesson.title, "score": score_text(answers), "questions": questions}
        )
    about = (
        student,
        score_text(every_answer),
        time.strftime("%Y-%m-%d"),
        f"wvstudio {__version__}",
    )
    template = jinja2.Template(resource("answer_sheet.html").read_text("utf-8"), autoescape=True)
    return template.render(
        title=tr("Answer sheet"), summary="  ·  ".join(filter(None, about)), lessons=lessons
    )
