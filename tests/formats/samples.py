"""One story in each input format."""

import json

from cascade.formats import Columns, read_stories

TEXT = "Acme Corp. said that José Peña, 47, was named president of the company."
PAGE = f"""<html><head><title>A new president</title>
<meta property="article:published_time" content="2020-03-04"></head><body>
<nav><a href="/">Front page</a></nav><article><h1>A new president</h1><p>{TEXT}</p>
<p>{"The company makes anvils for the export trade. " * 8}</p></article></body></html>"""
MINE = Columns(text="body", id="ref", title="head", date="day", date_format="%d/%m/%Y")
FILES = {
    "a.txt": TEXT,
    "a.csv": f'body,ref,head,day\n"{TEXT}",1,H,04/03/2020\n',
    "a.jsonl": json.dumps({"body": TEXT, "ref": 1, "head": "H", "day": None}, ensure_ascii=False)
    + "\n",
    "a.html": PAGE,
}


def read(folder, name, data, **options):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return list(read_stories(folder / name, **options))
