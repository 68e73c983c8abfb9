"""What the browser does without. The tests run the cases and examples on what is left."""

from pyapp.bundle.archives import Files

UNUSED_STANDARD_LIBRARY = """
    __hello__ __phello__ _ast_unparse _pydatetime _pyio _pyrepl antigravity argparse
    asyncio/__main__ asyncio/proactor_events asyncio/tools asyncio/windows_events
    asyncio/windows_utils bdb cProfile cmd code colorsys compileall concurrent/futures/interpreter
    concurrent/futures/process concurrent/interpreters configparser ctypes dbm difflib doctest
    email/_header_value_parser email/contentmanager email/generator email/headerregistry email/mime
    email/policy filecmp fileinput ftplib getopt getpass gettext gzip http imaplib json/tool
    logging/config logging/handlers mailbox mimetypes modulefinder multiprocessing netrc optparse
    pdb pickletools plistlib poplib pprint profile pstats pty py_compile pyclbr pydoc
    pyodide/console rlcompleter runpy sched shelve shlex smtplib socketserver sqlite3 stringprep
    symtable sysconfig/__main__ tabnanny this timeit trace tracemalloc tty unittest urllib/request
    urllib/robotparser uuid wave webbrowser wsgiref xml/dom xml/sax xmlrpc zipapp zoneinfo
"""

OPTIONAL_STANDARD_LIBRARY = "_ssl bz2 compression/zstd lzma ssl"
"""Other modules import these at start-up if they can, and do without them if not."""

UNUSED_NUMPY = """
    _configtool _pyinstaller char conftest core ctypeslib doc f2py lib/recfunctions ma matlib
    polynomial random/_examples testing
"""

UNUSED_EXTENSIONS = ("_tests.", "/_simd.", "/lapack_lite.")

ONLY_DOCUMENTATION = ("numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py")
"""numpy imports these to attach docstrings, which takes time, so they are shipped empty."""


def pruned_standard_library(files: Files) -> Files:
    """Every encoding stays, since chardet tries some that it was not asked about."""
    return {
        path: content
        for path, content in files.items()
        if not _is_among(path, UNUSED_STANDARD_LIBRARY + OPTIONAL_STANDARD_LIBRARY)
    }


def pruned_numpy(files: Files) -> Files:
    kept = {path: content for path, content in files.items() if _numpy_needs(path)}
    return kept | dict.fromkeys(ONLY_DOCUMENTATION, b"")


def _numpy_needs(path: str) -> bool:
    if ".dist-info/" in path:
        return "/licenses/" in path
    if "/tests/" in path or _is_among(path.removeprefix("numpy/"), UNUSED_NUMPY):
        return False
    if path.endswith(".so"):
        return not any(mark in path for mark in UNUSED_EXTENSIONS)
    return path.endswith(".py")


def _is_among(path: str, modules: str) -> bool:
    return any(path.startswith((f"{name}.py", f"{name}/")) for name in modules.split())
