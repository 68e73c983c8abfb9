"""What the browser does without. The tests run every case and example on what is left."""

UNUSED_STANDARD_LIBRARY = """
    __hello__ __phello__ _pydatetime _pyio _pyrepl antigravity argparse bdb cProfile cmd
    compileall configparser ctypes dbm difflib doctest filecmp fileinput ftplib getopt getpass
    imaplib mailbox modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib
    profile pstats pty py_compile pyclbr pydoc rlcompleter runpy sched shelve smtplib socketserver
    sqlite3 statistics stringprep symtable tabnanny this timeit trace tracemalloc tty unittest uuid
    wave webbrowser wsgiref xml xmlrpc zipapp zoneinfo
""".split()  # noqa: SIM905

USED_ENCODINGS = ("__init__", "aliases", "ascii", "latin_1", "utf_", "cp437", "cp932", "cp1252")

UNUSED_NUMPY = """
    _configtool _pyinstaller char conftest core ctypeslib doc f2py ma matlib polynomial testing
""".split()  # noqa: SIM905

UNUSED_EXTENSIONS = ("_tests.", "/_simd.", "/lapack_lite.")


def keeps_from_standard_library(path: str) -> bool:
    folder, _, rest = path.partition("/")
    if folder == "encodings":
        return rest.startswith(USED_ENCODINGS)
    return folder.removesuffix(".py") not in UNUSED_STANDARD_LIBRARY


def keeps_from_numpy(path: str) -> bool:
    folder, *parts = path.split("/")
    if folder.endswith(".dist-info"):
        return parts[0] != "entry_points.txt"
    if "tests" in parts or "_examples" in parts or parts[0].removesuffix(".py") in UNUSED_NUMPY:
        return False
    if path.endswith(".so"):
        return not any(mark in path for mark in UNUSED_EXTENSIONS)
    return path.endswith(".py")
