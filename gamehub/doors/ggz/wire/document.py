"""Cuts a client's endless XML document into messages: the children of its root.

Expat never forgets a name that it has seen, and never shrinks its buffers. So a parser lives only
until it has completed a message, and the next one starts inside a fresh root. An idle connection
holds no parser at all.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from xml.parsers import expat

from gamehub.lobby import Cause, Limits, Refused

ROOT = "SESSION"
ENCODINGS = ("UTF-8", "ISO-8859-1", "US-ASCII")
# Parsed at a time. A whole read of tiny messages would take fifty times its size as elements.
CHUNK_BYTES = 1024


@dataclass(slots=True)
class Element:
    """Tags and the names of attributes are in upper case, however they were written."""

    tag: str
    attributes: Mapping[str, str]
    children: list["Element"]
    text: str = ""

    def child(self, tag: str) -> "Element | None":
        return next((child for child in self.children if child.tag == tag), None)

    def text_of(self, tag: str) -> str:
        child = self.child(tag)
        return "" if child is None else child.text


class _DocumentEnded(Exception):
    """Stops expat, which would take what follows for junk."""


class DocumentReader:
    """The root's end tag gives an empty `ROOT` element. What follows it is passed on as bytes."""

    __slots__ = (
        "_done",
        "_encoding",
        "_ended",
        "_fault",
        "_input",
        "_limits",
        "_names",
        "_open",
        "_parser",
        "_ready",
        "_root",
        "_unparsed",
    )

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._encoding = "UTF-8"
        self._root = b""
        self._unparsed = b""
        self._parser: expat.XMLParserType | None = None
        self._input = bytearray()
        """All that the parser has been fed, or that the next one must be."""
        self._done = 0
        """Where in the input the last whole message ends."""
        self._open: list[Element] = []
        self._names = 0
        self._ready: list[Element | bytes] = []
        self._fault: tuple[Cause, str] | None = None
        """Not the exception, whose traceback would keep the connection in a cycle."""
        self._ended = False

    def __bool__(self) -> bool:
        return bool(self._ready or self._unparsed) or self._fault is not None

    def feed(self, data: bytes) -> None:
        self._unparsed += data

    def pop(self) -> Element | bytes | None:
        """A fault is raised only after the messages that came before it."""
        while self._unparsed and not self._ready and self._fault is None:
            data, self._unparsed = self._unparsed[:CHUNK_BYTES], self._unparsed[CHUNK_BYTES:]
            if self._ended:
                return data
            self._parse_chunk(data)
        if self._ready:
            return self._ready.pop(0)
        if self._fault is not None:
            raise Refused(*self._fault)
        return None

    def put_back(self, data: bytes) -> None:
        self._ready.insert(0, data)

    def _parse_chunk(self, data: bytes) -> None:
        try:
            self._parse(data)
        except _DocumentEnded:
            self._ended = True
            self._unparsed = bytes(self._input[self._done :]) + self._unparsed
            self._restart(bytearray())
        except expat.ExpatError as error:
            reason = expat.ErrorString(error.code)
            self._fail(Cause.BAD_REQUEST, f"Your client sent bad XML: {reason}.")
        except Refused as refusal:
            self._fail(refusal.cause, refusal.message)

    def _fail(self, cause: Cause, message: str) -> None:
        self._fault = cause, message
        self._restart(bytearray())

    def _parse(self, data: bytes) -> None:
        if self._parser is not None:
            self._input += data
            self._parser.Parse(data)
        elif self._root and not self._input and data.isspace():
            return
        else:
            self._input[:0] = self._root
            self._input += data
            self._done = len(self._root)
            self._parser = self._new_parser()
            self._parser.Parse(self._input)
        self._check_size(len(self._input))
        if self._done > len(self._root):
            self._restart(self._input[self._done :].lstrip())

    def _restart(self, unfinished: bytearray) -> None:
        self._parser = None
        self._input = unfinished
        self._open.clear()
        self._names = 0

    def _new_parser(self) -> expat.XMLParserType:
        parser = expat.ParserCreate(self._encoding if self._root else None)
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        if not self._root:
            parser.XmlDeclHandler = self._declaration
            parser.StartDoctypeDeclHandler = self._doctype
        # Newer expats sit on a short read, which may be the end of a request.
        if hasattr(parser, "SetReparseDeferralEnabled"):
            parser.SetReparseDeferralEnabled(False)
        return parser

    def _declaration(self, version: str, encoding: str | None, standalone: int) -> None:
        self._encoding = (encoding or self._encoding).upper()
        if self._encoding not in ENCODINGS:
            raise Refused(Cause.BAD_REQUEST, f"The encodings are {', '.join(ENCODINGS)}.")

    def _doctype(self, *_: object) -> None:
        raise Refused(Cause.BAD_REQUEST, "A DTD is not allowed.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        limits = self._limits
        if attributes:
            attributes = {name.upper(): value for name, value in attributes.items()}
        if self._open:
            self._names += 1 + len(attributes)
        elif not self._root:
            self._take_root(tag)
        if self._names > limits.xml_names:
            raise Refused(Cause.TOO_LONG, f"A message has at most {limits.xml_names} XML names.")
        if len(self._open) >= limits.xml_depth:
            raise Refused(Cause.TOO_LONG, f"XML may nest at most {limits.xml_depth} deep.")
        self._open.append(Element(tag.upper(), attributes, []))

    def _take_root(self, tag: str) -> None:
        self._root = f"<{tag}>".encode()
        # The second test fails for UTF-16, which expat detects without any declaration.
        if tag.upper() != ROOT or self._root[:-1] not in self._input:
            raise Refused(Cause.BAD_REQUEST, f"The document's root must be {ROOT}.")

    def _text(self, text: str) -> None:
        self._open[-1].text += text

    def _end(self, tag: str) -> None:
        element = self._open.pop()
        if len(self._open) > 1:
            self._open[-1].children.append(element)
            return
        end = self._end_of(element)
        self._check_size(end)
        self._done, self._names = end, 0
        self._ready.append(element if self._open else Element(ROOT, {}, []))
        if not self._open:
            raise _DocumentEnded

    def _end_of(self, element: Element) -> int:
        """Expat points at the start of an end tag, but just past an empty element."""
        assert self._parser is not None
        index = self._parser.CurrentByteIndex
        if not (element.children or element.text) and self._input.endswith(
            b"/>", self._done, index
        ):
            return index
        return self._input.index(b">", index) + 1

    def _check_size(self, end: int) -> None:
        limit = self._limits.message_bytes
        if end - self._done > limit:
            raise Refused(Cause.TOO_LONG, f"A message has at most {limit} bytes.")
