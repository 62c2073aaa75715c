"""The kinds of file that hold a table."""

from wvstudio.text.sources.formats import delimited, records, sheets
from wvstudio.text.sources.formats.kind import Kind

_JSON_START = r'(\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*,\s*"|\[\s*\]\s*$'
DELIMITED = Kind("CSV", ".csv .tsv", delimited.read_delimited)
KINDS = (
    Kind("XLSX", ".xlsx", sheets.read_workbook),
    Kind("XLS", ".xls", sheets.read_workbook),
    Kind("ODS", ".ods", sheets.read_workbook),
    DELIMITED,
    Kind("JSON Lines", ".jsonl .ndjson", records.read_json_lines),
    Kind("JSON", ".json", records.read_json, f"(?:{records.ASSIGNMENT})?(?:{_JSON_START})"),
)
