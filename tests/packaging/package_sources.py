"""A package called `greeting` for each language, made on the spot and served on the loopback interface."""

import base64
import hashlib
import io
import json
import subprocess
import tarfile
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.packaging.projects import write


@contextmanager
def serving(folder):
    """Yields the address, and the list of paths asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            asked.append(self.path)

        def translate_path(self, path):
            """As a proxy it is asked for whole addresses, and serves them itself."""
            return super().translate_path(urlsplit(path).path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text)
            archive.addfile(info, io.BytesIO(text.encode()))
    return packed.getvalue()


def for_pip(folder):
    wheel = {
        "greeting.py": "WORD = 'hi'",
        "greeting-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: greeting\nVersion: 1.0\n",
        "greeting-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "greeting-1.0.dist-info/RECORD": "",
    }
    return write(folder / "pip/greeting", {"greeting-1.0-py3-none-any.whl": zipped(wheel)})


def for_npm(folder, address):
    about = {"name": "greeting", "version": "1.0.0"}
    packed = tarred({"package/package.json": json.dumps(about), "package/index.js": "module.exports = 'hi'"})
    digest = base64.b64encode(hashlib.sha512(packed).digest()).decode()
    version = about | {"dist": {"tarball": f"{address}/npm/greeting.tgz", "integrity": f"sha512-{digest}"}}
    listing = {"name": "greeting", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": version}}
    write(folder / "npm", {"greeting": json.dumps(listing), "greeting.tgz": packed})


def for_cargo(folder, address):
    manifest = '[package]\nname = "greeting"\nversion = "1.0.0"\n'
    files = {"Cargo.toml": manifest, "src/lib.rs": 'pub const WORD: &str = "hi";'}
    crate = tarred({f"greeting-1.0.0/{name}": text for name, text in files.items()})
    line = {"name": "greeting", "vers": "1.0.0", "deps": [], "features": {}, "yanked": False}
    served = {
        "config.json": json.dumps({"dl": f"{address}/cargo/crates"}),
        "gr/ee/greeting": json.dumps(line | {"cksum": hashlib.sha256(crate).hexdigest()}),
        "crates/greeting/1.0.0/download": crate,
    }
    write(folder / "cargo", served)


def for_go(folder):
    module = "module example.invalid/greeting\n"
    files = {"go.mod": module, "greeting.go": 'package greeting\nconst Word = "hi"'}
    served = {
        "list": "v1.0.0\n",
        "v1.0.0.info": '{"Version": "v1.0.0"}',
        "v1.0.0.mod": module,
        "v1.0.0.zip": zipped({f"example.invalid/greeting@v1.0.0/{name}": files[name] for name in files}),
    }
    write(folder / "go/example.invalid/greeting/@v", served)


def for_maven(folder):
    source = 'package greeting; public class Word { public static String get() { return "hi"; } }'
    subprocess.run(["javac", "Word.java"], cwd=write(folder / "source", {"Word.java": source}), check=True)
    names = "<groupId>demo</groupId><artifactId>greeting</artifactId><version>1.0</version>"
    served = {
        "greeting-1.0.pom": f"<project><modelVersion>4.0.0</modelVersion>{names}</project>",
        "greeting-1.0.jar": zipped({"greeting/Word.class": (folder / "source/Word.class").read_bytes()}),
    }
    write(folder / "maven/demo/greeting/1.0", served)
