"""Plays an EVO tournament and tells who leads while it runs: python evo_standings.py LIGA.DAT [ROUNDS]"""

import base64
import sys
from pathlib import Path

import spielwerk

# As bytes, since such files come in several encodings.
league = base64.b64encode(Path(sys.argv[1]).read_bytes()).decode()
rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000

with spielwerk.spawn() as engine:
    run = engine.start("evo.run", dat_base64=league, rounds=rounds, report_every=1000)
    for standings in run:
        if standings["table"]:
            print(f"After {standings['rounds']} rounds:", ", ".join(row["name"] for row in standings["table"][:3]))
    for row in run.result()["table"]:
        print(f"{row['rank']:3}. {row['name']:30} {row['points'][0]:>12}")
