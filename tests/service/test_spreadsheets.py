import pytest

from gamehub.service.admin.spreadsheets import read_members
from gamehub.service.errors import StartupError
from gamehub.spreadsheet_text import write_csv

CLUB = [("jose", "Müller, José"), ("wei", "王伟")]


def read(text, encoding="utf-8"):
    return [(each.name, each.full_name) for each in read_members(text.encode(encoding)).members]


@pytest.mark.parametrize(
    "text",
    [
        'jose,"Müller, José"\nwei,王伟',
        "jose;Müller, José\rwei;王伟\r",
        "jose\tMüller, José\nwei\t王伟\n",
        "\ufeffName;Full name\r\njose;Müller, José\r\nwei;王伟\r\n;\r\n",
        '\n name , full_name\n\n jose\xa0, "Müller, José" \n,,\nwei ,王伟,,\n',
        'sep=;\n"jose";"Müller, José"\n"wei";"王伟"\n',
        "Members, 2027;;\n;;\nName;E-mail;User name\nMüller, José;j@example.org;jose\n王伟;;wei\n",
        'login,first name,last name,address\njose,"Müller,",José,"two\nlines"\nwei,,王伟\n',
    ],
)
def test_the_ways_in_which_a_list_is_saved(text):
    assert read(text) == CLUB


@pytest.mark.parametrize("text", ["ada\nuser\n", "Name\nada\nuser\n", "ada,\nuser,\n"])
def test_names_alone(text):
    assert read(text) == [("ada", ""), ("user", "")]


@pytest.mark.parametrize("text", ["nick,full name\nnick,N\n", "name,full name\nnick,N\n"])
def test_a_member_may_be_called_as_a_heading_is(text):
    assert read(text) == [("nick", "N")]


def test_the_lines_that_are_not_members_are_named():
    listed = read_members(b"Members\n\nname,full name\nada,Ada\n")
    assert (listed.title_lines, listed.header_line) == ([1], 3)


def test_lines_passwords_and_other_columns():
    listed = read_members(b"name,Phone,password\n\nada,1,two words\nbea,2\n")
    assert [(m.line, m.password) for m in listed.members] == [(3, "two words"), (4, "")]
    assert listed.ignored_columns == ["Phone"]


@pytest.mark.parametrize(
    ("text", "encoding", "complaint"),
    [
        ("ada\njose,José\n", "cp1252", "line 2.*encoding"),
        ("nick,Nick Smith\njose,José\n", "utf-8", "line 1.*heading or a member"),
        ("ann\nbob\nnick,Nick Smith\njose,José\n", "utf-8", "line 3.*heading or a member"),
        ("nsmith,Nick\njose,José\n", "utf-8", "line 1.*heading or a member"),
        ("User\nada\n", "utf-8", "line 1.*heading or a member"),
        ("ada\n", "utf-16", "UTF-16"),
        ("ada\n", "utf-16-le", "UTF-16"),
        ("", "utf-8", "nobody"),
        ("name,full name\n", "utf-8", "nobody"),
        ("ada\njose,Müller, José\n", "utf-8", "line 2 has 3 cells"),
        ('ada,"Ada\nbea,Bea\n', "utf-8", "line 1.*quote"),
    ],
)
def test_what_cannot_be_read_is_explained(text, encoding, complaint):
    with pytest.raises(StartupError, match=complaint):
        read(text, encoding)


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)", "'=1"])
def test_a_formula_is_written_as_text_and_read_back(formula):
    text = write_csv([["-ada-", formula]])
    assert text == f"\ufeff'-ada-,'{formula}\r\n"
    assert read(text) == [("-ada-", formula)]
