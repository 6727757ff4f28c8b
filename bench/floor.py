"""Sends the requests that a run logged, as many at once, and discards the replies."""

import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

from servers import MANAGEMENT, Connection

IN_FLIGHT = 6
TABLE = "application/json;as=Table;g=meta.k8s.io;v=v1"

scratch = Path(sys.argv[1])
logins = json.loads((scratch / "logins.json").read_text())
local = threading.local()


def visits():
    """Each management request by itself; a guest's together, since they share a connection."""
    found, last_secret = [], {}
    for line in (scratch / "requests").read_text().splitlines():
        if line.startswith("request "):
            _, thread, _, url, status = line.split()
            parts = urlsplit(url)
            request = (parts.path + (f"?{parts.query}" if parts.query else ""), int(status))
            if url.startswith(logins[MANAGEMENT]["server"] + "/"):
                found.append((MANAGEMENT, [request]))
                if parts.path in logins:
                    last_secret[thread] = (parts.path, [])
                    found.append(last_secret[thread])
            else:
                last_secret[thread][1].append(request)
    return found


def replay(visit):
    name, requests = visit
    if name == MANAGEMENT and not hasattr(local, "management"):
        local.management = Connection(logins[name])
    connection = local.management if name == MANAGEMENT else Connection(logins[name])
    for path, expected in requests:
        accept = TABLE if "includeObject=" in path else "application/json"
        status, _ = connection.get(path, {"Accept": accept, "Accept-Encoding": "gzip"})
        if status != expected:
            raise RuntimeError(f"{path} gave {status}, not {expected}")


with ThreadPoolExecutor(IN_FLIGHT) as pool:
    list(pool.map(replay, visits()))
