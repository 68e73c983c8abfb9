"""The exact third-party files that the site is made of."""

from dataclasses import dataclass
from typing import Literal

PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"


@dataclass(frozen=True)
class Pin:
    registry: Literal["npm", "pip"]
    name: str
    version: str
    sha256: str


PYODIDE = Pin(
    "npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
PLOTLY = Pin(
    "npm",
    "plotly.js-cartesian-dist-min",
    "4.1.1",
    "c5f9a84666b97e571a04de689e09319869e60900e265c89eac2f71d0b5a0de88",
)
IDB = Pin("npm", "idb", "8.0.4", "569a715333d656d77792476083647eaefeb27b23d18bff226ad42776efb8f08a")
INTER = Pin(
    "npm",
    "@fontsource-variable/inter",
    "5.3.2",
    "3f4591ec7f7cf1763ce7afb6dc8c4c351ae7c942f18ec344491acb231b27a409",
)
NUMPY = Pin(
    "pip", "numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
)
MICROPIP = Pin(
    "pip", "micropip", "0.11.1", "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3"
)
CHARDET = Pin(
    "pip", "chardet", "7.7.0", "11cf9b719ea3675a2a7d8a3071bbe4d7ea24b26bfe39a51588d515ddd05cacad"
)
