"""Vectors and test sets as other tools and spreadsheets write them."""

from pathlib import Path

import pytest

from wvstudio.errors import StudioError
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.storage.vectors.readers import looks_like_vectors, read_vectors

TABLES = {
    "write.table": '"V1" "V2"\n"new york" 0.5 -1.5\n"7" 2.5 0\n',
    "write.table, bare": "V1 V2\nnew_york 0.5 -1.5\n7 2.5 0\n",
    "write.csv": '"","V1","V2"\n"new york",0.5,-1.5\n"7",2.5,0\n',
    "write.csv2": '"";"V1";"V2"\n"new york";0,5;-1,5\n"7";2,5;0\n',
    "to_csv": ",0,1\nnew york,0.5,-1.5\n7,2.5,0\n",
    "to_csv, tabs": "\t0\t1\nnew york\t0.5\t-1.5\n7\t2.5\t0\n",
    "to_csv, no header": "new york,0.5,-1.5\r\n7,2.5,0\r\n",
    "to_csv, an index": ",word,0,1\n0,new york,0.5,-1.5\n1,7,2.5,0\n",
    "to_csv, words last": "x,y,word\n0.5,-1.5,new york\n2.5,0,7\n",
    "columns from 1": "word,1,2\nnew york,0.5,-1.5\n7,2.5,0\n",
    "with counts": "word,count,0,1\nnew york,120,0.5,-1.5\n7,30,2.5,0\n",
    "spaces": "2 2\nnew york 0.5 -1.5\n7 2.5 0\n",
    "spaces, no header": "new york 0.5 -1.5\n7 2.5 0\n",
    "blank": "3 2\nnew_york 0.5 -1.5\n  9.5 9.5\n7 2.5 0\n",
}


def check(path):
    imported = read_vectors(path)
    assert imported.embeddings.words == ["new_york", "7"]
    assert imported.embeddings.vectors.tolist() == [[0.5, -1.5], [2.5, 0]]
    return " ".join(imported.notes)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_of_vectors_is_read_and_says_what_changed(name):
    Path("v.txt").write_text(TABLES[name])
    notes = check("v.txt")
    assert ("new york" in notes) == ("new york" in TABLES[name])
    assert ("no word" in notes) == (name == "blank")
    assert looks_like_vectors("v.txt")


@pytest.mark.parametrize("labels", ["new york\n7\n", "count\tlabel\n5\tnew york\n4\t7\n"])
def test_the_projectors_pair(labels):
    Path("tensors.tsv").write_text("0.5\t-1.5\n2.5\t0\n")
    with pytest.raises(StudioError, match="no words.*tensors_metadata.tsv"):
        read_vectors("tensors.tsv")
    Path("metadata.tsv").write_text(labels)
    assert "metadata.tsv" in check("tensors.tsv")
    Path("metadata.tsv").write_text(labels + "one\tmore\n")
    with pytest.raises(StudioError, match="2 vectors.*3 words"):
        read_vectors("tensors.tsv")


@pytest.mark.parametrize(
    "text",
    [
        "No. " + " ".join(map(str, range(2000, 2200))) + " Total\nSome words follow.\n",
        "text,joy,anger\nwhat a fine day,0.9,0.1\nnot this again,0.2,0.8\n",
        "word,year,count\nowl,1990,5\nlark,1991,7\n",
        "It cost 2.5 3.5\n" + "and the story goes on\n" * 5,
    ],
)
def test_a_text_with_numbers_is_no_vector_file(text):
    Path("t.txt").write_text(text)
    assert not looks_like_vectors("t.txt")


def test_fuzzed_tables_load_or_are_refused(mutations):
    for table in TABLES.values():
        for mutated in mutations(table.encode()):
            Path("v.txt").write_bytes(mutated)
            looks_like_vectors("v.txt")
            try:
                assert all(
                    word.split(" ") == [word] for word in read_vectors("v.txt").embeddings.words
                )
            except StudioError as error:
                assert "v.txt" in str(error)


def test_an_empty_cell_keeps_its_column():
    Path("t.csv").write_text("a,b,note,score\nsun,moon,,7\nsun,star,sure,8\nsun,dog,sure,1\n")
    assert read_evaluation_set("t.csv").scores == [7, 8, 1]


@pytest.mark.parametrize("line", [2, 3])
@pytest.mark.parametrize("rest", ["", ",0.4"])
def test_an_empty_score_is_named(line, rest):
    rows = ["a,b,score,sd", "sun,moon,7,0.1", "sun,star,8,0.2", "sun,dog,1,0.3"]
    rows.insert(line - 1, "sun,sky," + rest)
    Path("t.csv").write_text("\n".join(rows))
    with pytest.raises(StudioError, match=f"line {line}: the score is empty"):
        read_evaluation_set("t.csv")


def test_a_table_may_be_in_an_older_encoding():
    def save(words, encoding):
        header = '""' + "".join(f';"V{n}"' for n in range(50))
        rows = "".join(f'"{word}"{";0,53127" * 50}\n' for word in words)
        Path("v.csv").write_bytes(f"{header}\n{rows}".encode(encoding))

    words = ["время", "человек", "который", "сказал", "только", "жизнь", "работа", "страна"]
    save(words, "cp1251")
    assert read_vectors("v.csv").embeddings.words == words
    save(["café", "thé"], "cp1252")  # too few letters to tell
    with pytest.raises(StudioError, match="Save it again as UTF-8"):
        read_vectors("v.csv")


@pytest.mark.parametrize("labels", ["Index\tWort\n0\tnew york\n1\t7\n", "word\nnew york\n7\n"])
def test_the_projectors_words_are_found_under_a_header(labels):
    Path("vecs.tsv").write_text("0.5\t-1.5\n2.5\t0\n")
    Path("meta.tsv").write_text(labels)
    assert "meta.tsv" in check("vecs.tsv")
