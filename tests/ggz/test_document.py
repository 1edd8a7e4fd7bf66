import tracemalloc
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamehub.doors.ggz.wire import markup, tunnel
from gamehub.doors.ggz.wire.document import DocumentReader, Element
from gamehub.doors.ggz.wire.requests import FORMS_6, FORMS_10
from gamehub.lobby import Limits, Refused, one_line

OPENING = b"<?xml version='1.0' encoding='UTF-8'?>\n<SESSION>\n"
AWKWARD = (
    OPENING
    + b"<A/><B></B ><C x='/>'/><D><E/></D><!-- <F/> --><![CDATA[<G/>]]><?pi <H/> ?>\r\n"
    + "<I>é&amp;\r\n<![CDATA[]]]]><![CDATA[>]]></I><j k='é'\n/></SESSION>\n\0\1raw".encode()
)


def read(*chunks, **limits):
    """The messages, then any fault's text. Bytes that follow the document are joined."""
    reader, messages = DocumentReader(Limits(**limits)), []
    try:
        for chunk in filter(None, chunks):
            reader.feed(chunk)
            while (message := reader.pop()) is not None:
                if isinstance(message, bytes) and isinstance(messages[-1], bytes):
                    message = messages.pop() + message
                messages.append(message)
    except Refused as refusal:
        messages.append(refusal.message)
    return messages


def cut(data, places):
    ends = [0, *sorted(place % (len(data) + 1) for place in places), len(data)]
    return [data[ends[n] : ends[n + 1]] for n in range(len(ends) - 1)]


def test_awkward_xml_is_read_as_xml():
    assert read(AWKWARD) == [
        Element("A", {}, []),
        Element("B", {}, []),
        Element("C", {"X": "/>"}, []),
        Element("D", {}, [Element("E", {}, [])]),
        Element("I", {}, [], "é&\n]]>"),
        Element("J", {"K": "é"}, []),
        Element("SESSION", {}, []),
        b"\n\0\1raw",
    ]


def test_every_cut_gives_the_same_messages():
    whole = read(AWKWARD)
    for place in range(len(AWKWARD)):
        assert read(*cut(AWKWARD, [place])) == whole
    assert read(*cut(AWKWARD, range(len(AWKWARD)))) == whole


def test_a_message_is_ready_with_its_last_byte():
    assert read(*cut(OPENING + b"<PONG/>", range(100))) == [Element("PONG", {}, [])]


@pytest.mark.parametrize("document", [b"<SESSION/>", b"<session></session>", b"<SESSION a='>'/>"])
def test_an_empty_document_just_ends(document):
    assert read(document + b"rest") == [Element("SESSION", {}, []), b"rest"]


names = st.sampled_from(["A", "LOGIN", "CHAT", "SESSION"])
texts = st.text(max_size=12).map(one_line)
elements = st.recursive(
    st.builds(Element, names, st.dictionaries(names, texts, max_size=2), st.just([]), texts),
    lambda inner: st.builds(Element, names, st.just({}), st.lists(inner, max_size=2), texts),
    max_leaves=4,
)


def tree(element):
    node = ElementTree.Element(element.tag, element.attributes)
    node.text = element.text
    node.extend(map(tree, element.children))
    return node


@given(st.lists(elements), st.sampled_from(["UTF-8", "ISO-8859-1"]), st.lists(st.integers(0)))
def test_any_messages_survive_any_cuts_in_either_encoding(messages, encoding, places):
    body = "\n".join(ElementTree.tostring(tree(message), "unicode") for message in messages)
    document = f"<?xml version='1.0' encoding='{encoding}'?><SESSION>{body}"
    assert read(*cut(document.encode(encoding, "xmlcharrefreplace"), places)) == messages


@given(st.integers(0, len(AWKWARD)), st.binary(max_size=4), st.lists(st.integers(0)))
def test_damage_has_the_same_effect_however_it_is_cut(place, damage, places):
    document = AWKWARD[:place] + damage + AWKWARD[place + 1 :]
    whole, in_pieces = read(document), read(*cut(document, places))
    assert [m if isinstance(m, Element) else type(m) for m in in_pieces] == [
        m if isinstance(m, Element) else type(m) for m in whole
    ]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (b"<!DOCTYPE SESSION [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]><SESSION>", "DTD"),
        (b"<!DOCTYPE SESSION SYSTEM 'missing.dtd'><SESSION>", "DTD"),
        (OPENING + b"<!DOCTYPE A []>", "bad XML"),
        (OPENING + b"<A>&a;</A>", "bad XML"),
        (OPENING + b"<A>\xe9 </A>", "bad XML"),
        (b"<?xml version='1.0' encoding='rot13'?><SESSION>", "encodings"),
        ("<SESSION><A/>".encode("utf-16"), "root"),
        (b"<HTML>", "root"),
        (OPENING + b"<A>" * 8, "nest"),
        (OPENING + b"<A>" + b"<B/>" * 256, "names"),
        (OPENING + b"<A %b/>" % b" ".join(b"a%d=''" % n for n in range(256)), "names"),
        (OPENING + b"<A>" + b"x" * 40_000, "bytes"),
        (OPENING + b"<A>" + b"x" * 40_000 + b"</A>", "bytes"),
        (OPENING + b"<A b='" + b"x" * 40_000, "bytes"),
        (OPENING + b"<!--" + b"x" * 40_000, "bytes"),
    ],
    ids=lambda value: repr(value[-20:]),
)
def test_what_is_refused(document, cause):
    for chunks in [document], cut(document, range(0, len(document), 1000)):
        (fault,) = read(*chunks)
        assert cause in fault


def test_the_messages_before_a_fault_still_count():
    assert read(OPENING + b"<A/><B></C>")[0] == Element("A", {}, [])


def test_white_space_between_messages_is_free():
    assert len(read(OPENING + b"<A/>", *[b" " * 1000] * 100, b"<A/>")) == 2


@pytest.mark.parametrize("pattern", [b"<N%d a%d=''/>", b"/><N%d a%d=''"], ids=["whole", "cut"])
def test_memory_does_not_grow_with_new_names(pattern):
    reader = DocumentReader(Limits())
    reader.feed(OPENING + (b"<A" if pattern.startswith(b"/") else b""))
    tracemalloc.start()
    try:
        for number in range(3000):
            reader.feed(pattern % (number, number))
            assert reader.pop() is not None
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 30_000


def test_a_read_full_of_tiny_messages_is_not_parsed_all_at_once():
    reader, data = DocumentReader(Limits()), OPENING + b"<A/>" * 16_000
    tracemalloc.start()
    try:
        reader.feed(data)
        assert reader.pop() == Element("A", {}, [])
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 3 * len(data)


@given(st.binary(min_size=1, max_size=40), st.sampled_from([1, 300]))
def test_bytes_survive_the_tunnel(data, repeats):
    pieces = read(OPENING, tunnel.wrap(data * repeats))
    assert b"".join(FORMS_6["DATA"].read(piece).payload for piece in pieces) == data * repeats


def test_the_tunnel_writes_signed_bytes_and_reads_unsigned_too():
    assert tunnel.wrap(b"\0\5\xfe") == b"<DATA SIZE='3'><![CDATA[0 5 -2 ]]></DATA>"
    assert tunnel.unwrap(2, "\n  254\n  -2 7") == b"\xfe\xfe"
    assert tunnel.unwrap(3, "9 ") == b"\x09\0\0"


@pytest.mark.parametrize(("size", "text"), [(4096, "1"), (1, "256"), (1, "x"), (-1, "1")])
def test_bad_data_is_refused(size, text):
    with pytest.raises(Refused):
        tunnel.unwrap(size, text)


@given(st.lists(st.sampled_from(["]]>", "]", ">", "<", "&", "'", '"', "é", "a"])).map("".join))
def test_text_stays_text_in_markup(text):
    written = f"<A b='{markup.escape(text)}'>{markup.cdata(text)}{markup.escape(text)}</A>"
    element = ElementTree.fromstring(written)
    assert (element.get("b"), element.text or "") == (text, text * 2)


words = st.sampled_from(["", "0", "-1", "0x2", "9" * 30, "true", "seat", "bot", "table", "²"])
attributes = st.dictionaries(
    st.sampled_from(["TYPE", "ACTION", "ID", "NUM", "SEAT", "SEATS", "GAME", "SIZE", "ROOM"]), words
)
parts = st.recursive(
    st.just([]),
    lambda inner: st.lists(
        st.builds(Element, st.sampled_from(["TABLE", "SEAT", "NAME"]), attributes, inner, words),
        max_size=2,
    ),
    max_leaves=4,
)


@given(attributes, parts, words)
def test_any_element_is_a_request_or_a_refusal(attributes, children, text):
    for tag, form in (*FORMS_6.items(), *FORMS_10.items()):
        try:
            outcome = form.read(Element(tag, attributes, children, text))
        except Refused as refusal:
            outcome = refusal.message
        assert outcome
