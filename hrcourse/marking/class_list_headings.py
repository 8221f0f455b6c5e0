"""Recognises the headings and totals of a class list, in several languages."""

import re
import unicodedata

# For each part of a student, the headings that it may have, the likeliest first.
HEADINGS = {
    "whole": """student name fullname studentname students names displayname learner
        vollstandigername studierende teilnehmer teilnehmerin nomcomplet nomprenom prenomnom
        nometprenom namevorname nom etudiant etudiants nombrecompleto apellidosynombre
        nombreyapellidos nombre estudiante alumno nomecompleto nome aluno studente volledigenaam
        naam namn navn nimi imieinazwisko фио 氏名 姓名 名前 이름""",
    "first": """firstname givenname forename first firstnames givennames vorname prenom nombres
        voornaam fornamn fornavn etunimi imie имя 名""",
    "last": """lastname surname familyname last nachname familienname nomdefamille apellidos
        apellido cognome sobrenome apelido achternaam efternamn efternavn etternavn sukunimi
        nazwisko фамилия 姓""",
    "id": """username id studentid idnumber identifier emailaddress email benutzername
        nomdutilisateur nombredeusuario nomedeusuario nomeutente gebruikersnaam orgdefinedid sid
        studentnumber studentno userid login matrikelnummer matrikelnr matricule matricola matricula
        numeroetudiant studentnummer identifiant identificador emailadresse adressedecourriel
        courriel correo direcciondecorreo""",
}
# A row of nothing but these words and numbers is a title or a total. Canvas adds the last four.
OTHER_WORDS = """total totals grand sum count average mean number of no in the enrolled class list
    roster register section group end summe gesamt anzahl insgesamt teilnehmerliste liste des de
    effectif moyenne lista totale totaal aantal mittelwert durchschnitt media promedio gemiddelde
    gruppe groupe grupo points possible test student"""


def words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters).casefold())


NAMES = {part: words(names) for part, names in HEADINGS.items()}
VOCABULARY = {*words(OTHER_WORDS), *NAMES["whole"]}


def columns(row: dict[int, str]) -> dict[str, list[int]]:
    """For each part of a student that the row names, its columns, the likeliest first."""
    places = {"".join(words(text.replace("(s)", ""))): col for col, text in reversed(row.items())}
    found = {part: [places[n] for n in names if n in places] for part, names in NAMES.items()}
    return {part: its for part, its in found.items() if its}


def is_summary(text: str) -> bool:
    """Whether it is such as "Total", "24 students", "Section A" or "Class list"."""
    letters = [word for word in words(text) if len(word) > 1 and not word.isdecimal()]
    return bool(letters) and VOCABULARY.issuperset(letters)
