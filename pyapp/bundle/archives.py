"""Archives as dictionaries of files. The same files always give the same bytes."""

import base64
import hashlib
import io
import json
import zipfile
import zlib

Files = dict[str, bytes]
"""Paths, with forward slashes, and their contents."""


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def zipped(files: Files) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in sorted(_with_true_record(files).items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Or Windows would build other bytes.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def packed(files: Files) -> bytes:
    """One zlib stream: a line of JSON with each path and size, and then the contents in order."""
    sizes = json.dumps({path: len(content) for path, content in files.items()})
    return zlib.compress(b"".join([sizes.encode(), b"\n", *files.values()]))


def _with_true_record(files: Files) -> Files:
    """A wheel lists its own files, with their hashes."""
    record = next((name for name in files if name.endswith(".dist-info/RECORD")), None)
    if record is None:
        return files
    lines = [
        f"{name},sha256={_fingerprint(content)},{len(content)}\n"
        for name, content in sorted(files.items())
        if name != record
    ]
    return files | {record: "".join([*lines, f"{record},,\n"]).encode()}


def _fingerprint(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
