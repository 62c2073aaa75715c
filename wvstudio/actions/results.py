"""Keeps a result under a name, and gives its findings as plain values."""

from dataclasses import asdict
from typing import Any

from wvstudio.storage.reports.group_tables import HitRows, about_blocks
from wvstudio.storage.reports.older_labels import periods_of
from wvstudio.storage.reports.tables import gap_scores, probes_of, sweep_rows
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import AnyResult


def keep(
    contents: ProjectContents, result: AnyResult, name: str, *, force: bool = False
) -> AnyResult:
    contents.check_result_name(name, replacing=force)
    contents.remove_result(name)
    return contents.add_result(result.renamed(name))


def cautions(result: AnyResult) -> list[str]:
    """What a result's table says, and its plain value has no place for."""
    return about_blocks(result.kind in ("trend", "change") and result.findings.are_blocks)


def value_of(contents: ProjectContents, result: AnyResult, most: int = 0) -> Any:
    """What `--json` prints and Python returns. Its keys are a promise to scripts.

    Of lines, which are slow to make, it gives only the first `most`, if that is not 0.
    """
    found = result.findings
    match result.kind:
        case "evaluation":
            keys = ("kind", "value", "covered", "total", "low", "high")
            columns = ("name", "value", "covered", "total")
            sections = [dict(zip(columns, each, strict=True)) for each in found.sections]
            return {key: getattr(found, key) for key in keys} | {"sections": sections}
        case "gaps":
            return [asdict(each) for each in gap_scores(contents, result).values()]
        case "stability":
            looks = (found.look(contents.corpus, probe) for probe in probes_of(result))
            return [asdict(finding) for findings in looks for finding in findings]
        case "comparison":
            return [asdict(each) for each in found.differences]
        case "trend":
            assert contents.corpus
            return [asdict(each) for each in periods_of(contents.corpus, result)]
        case "change":
            return [
                asdict(each) | {"groups": list(each.groups), "counts": list(each.counts)}
                for each in found.words
            ]
        case "bias":
            return asdict(found)
        case "lines":
            assert contents.corpus
            rows = HitRows(contents.corpus, result)
            return [rows.record(place) for place in range(len(rows))[: most or None]]
        case "sweep":
            return [
                {"run": run.name, "settings": dict(row.settings), "heldout_loss": row.heldout_loss}
                | ({"score": row.score} if result.request.test else {})
                for run, row in sweep_rows(contents, result)
            ]
    return [asdict(each) for each in found]
