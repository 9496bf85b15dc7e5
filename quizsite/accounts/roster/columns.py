"""Which column of a roster holds what."""

import re
from collections.abc import Callable, Sequence

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from quizzes.tables import Row, column_key


class Field(TextChoices):
    NAME = "name", _("Full name")
    FIRST = "first", _("First name")
    LAST = "last", _("Last name")
    NUMBER = "number", _("Student number")
    EMAIL = "email", _("E-mail address")
    SECTION = "section", _("Section or group")
    STATUS = "status", _("Enrolment status")
    ROLE = "role", _("Role")


Columns = dict[Field, int]

# Alone it is the whole name. Beside a column of first names it is the last name, and the other way round.
_JUST_NAME = "name, nom, nombre, nombres, nome, naam, namn, navn, nimi, имя, ad, adı, tên"
# Canvas's own "ID" comes after the registrar's number, and a login serves where there is no number.
_VAGUE_NUMBERS = "id, number, no, nr, nummer, numéro, número, código, kod"
_HEADERS = {
    Field.NAME: f"""student name, full name, student full name, name of student, sortable name, student,
        last first, last name first name, first name surname, first name last name, display name, participant,
        learner, vollständiger name, teilnehmer, name vorname, nom complet, nom prénom, nom et prénom,
        étudiant, nombre completo, apellidos y nombre, apellidos y nombres, nombre y apellidos, alumno,
        estudiante, nome completo, aluno, cognome e nome, studente, volledige naam, imię i nazwisko, фио, піб,
        ad soyad, adı soyadı, họ và tên, 姓名, 氏名, 名前, 이름, 성명, الاسم, {_JUST_NAME}""",
    Field.FIRST: """first name, given name, given names, forename, forenames, first, fname,
        student first name, preferred first name, preferred name, vorname, prénom, primeiro nome, voornaam,
        roepnaam, förnamn, fornavn, etunimi, imię, jméno, 名""",
    Field.LAST: """last name, surname, family name, last, lname, student last name, nachname, familienname,
        nom de famille, apellidos, apellido, apellido s, sobrenome, apelido, cognome, achternaam, efternamn,
        etternavn, efternavn, sukunimi, nazwisko, příjmení, фамилия, soyad, soyadı, họ, 姓""",
    Field.NUMBER: f"""student number, student no, student nr, student num, student id, student id number,
        sis user id, sis id, id number, id no, org defined id, emplid, banner id, campus id, university id,
        matriculation number, matric number, matric no, registration number, reg no, roll number, roll no,
        enrollment number, candidate number, sid, uid, uin, matrikelnummer, matrikelnr, matrnr, mtknr,
        id nummer, numéro étudiant, numéro d'étudiant, n° étudiant, no étudiant, code étudiant,
        numéro d'identification, matricule, matrícula, número de matrícula, número de id, número de cuenta,
        número de estudiante, número de aluno, número de identificação, carné, legajo, matricola,
        codice identificativo, studentnummer, opiskelijanumero, numer albumu, nr albumu, numer indeksu,
        номер зачётной книжки, номер студенческого, öğrenci no, öğrenci numarası, mssv, 学号, 學號, 学籍番号,
        학번, الرقم الجامعي, {_VAGUE_NUMBERS}, user id, username, netid, sis login id, login id, login""",
    Field.EMAIL: """email, email address, student email, university email, campus email, mail, e-mail-adresse,
        courriel, adresse de courriel, adresse e-mail, correo, correo electrónico, dirección de correo,
        endereço de email, indirizzo email, e-mailadres, e-post, sähköposti, adres e-mail, e-posta, почта,
        адрес электронной почты, 邮箱, 电子邮件, メールアドレス, 이메일""",
    Field.SECTION: """section, sections, section name, section number, sec, lab section, group, groups,
        group name, tutorial group, tutorial, lab, child course id, gruppe, gruppen, übungsgruppe, groupe,
        groupes, grupo, grupos, sección, turma, gruppo, gruppi, groep, groepen, grupp, ryhmä, grupa, группа,
        şube, lớp, 班级, クラス, 분반""",
    Field.STATUS: """enrollment status, enrolment status, registration status, reg status, status,
        availability, available, enrolled, active, statut, état, estado, situação, stato, статус, durum,
        状态""",
    Field.ROLE: "role, roles, course role, rolle, rollen, rol, papel, ruolo, rola, роль",
}
_KEYS = {field: [column_key(name) for name in names.split(",")] for field, names in _HEADERS.items()}
_ALL_KEYS = {key for keys in _KEYS.values() for key in keys}
_JUST_NAME_KEYS = {column_key(name) for name in _JUST_NAME.split(",")}
_VAGUE_KEYS = {column_key(name) for name in _VAGUE_NUMBERS.split(",")}
_REMARK = re.compile(r"(?<=.)[(\[].*")
_NUMBER = re.compile(r"[^\W\d]{0,3}-?\d{3,}\w?")
_WORDS = re.compile(r"[^\d@]+")


def _key(header: str) -> str:
    return column_key(_REMARK.sub("", header))


def is_column(cell: str) -> bool:
    return _key(cell) in _ALL_KEYS


def is_header(row: Row) -> bool:
    """Names of columns in a language that is not known still hold no address or number."""
    is_student = any("@" in cell or _NUMBER.fullmatch(cell) for cell in row.cells)
    known = sum(map(is_column, row.cells))
    return known > 1 or (not is_student and (known > 0 or row.filled > 2))


def guess_columns(header: Sequence[str], rows: Sequence[Row]) -> Columns:
    """By the header, and by the cells where the header does not tell."""
    keys = [_key(cell) for cell in header]
    cells = [[row.cell(at) for row in rows if row.cell(at)] for at in range(len(keys))]
    columns: Columns = {}
    for field, known in _KEYS.items():
        named = [
            at
            for at in sorted(
                (at for at, key in enumerate(keys) if key in known), key=lambda at: known.index(keys[at])
            )
            if cells[at] and not (keys[at] in _VAGUE_KEYS and _counts_rows(cells[at]))
        ]
        if field == Field.NUMBER:
            named = [at for at in named if not _mostly(cells[at], lambda cell: "@" in cell)]
        if named:
            columns[field] = next((at for at in named if 3 * len(cells[at]) >= len(rows)), named[0])
    _settle_names(columns, keys)

    def unused(test: Callable[[str], object]) -> list[int]:
        """Columns that tell the rows apart, as a date of birth or a course's code does not."""
        varied = (at for at, column in enumerate(cells) if 2 * len(set(column)) > len(column))
        return [at for at in varied if at not in columns.values() and _mostly(cells[at], test)]

    has_known_header = bool(columns)
    if Field.EMAIL not in columns and (found := unused(lambda cell: "@" in cell)):
        columns[Field.EMAIL] = found[0]
    if not has_known_header and (found := unused(_NUMBER.fullmatch)):
        columns[Field.NUMBER] = found[0]
    if not columns.keys() & {Field.NAME, Field.FIRST, Field.LAST} and (found := unused(_WORDS.fullmatch)):
        if len(found) == 1 or _mostly(cells[found[0]], lambda cell: " " in cell):
            columns[Field.NAME] = found[0]
        else:
            columns[Field.FIRST], columns[Field.LAST] = found[:2]
    return columns


def _settle_names(columns: Columns, keys: Sequence[str]) -> None:
    lacking = [field for field in (Field.FIRST, Field.LAST) if field not in columns]
    if Field.NAME not in columns or len(lacking) == 2:
        return
    if not lacking:
        del columns[Field.NAME]
    elif keys[columns[Field.NAME]] in _JUST_NAME_KEYS:
        columns[lacking[0]] = columns.pop(Field.NAME)
    else:
        del columns[Field.LAST if lacking == [Field.FIRST] else Field.FIRST]


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _counts_rows(cells: Sequence[str]) -> bool:
    """1, 2, 3 ... would be someone else's in the next export."""
    return 2 * sum(cell.rstrip(".") == str(at) for at, cell in enumerate(cells, start=1)) > len(cells)
