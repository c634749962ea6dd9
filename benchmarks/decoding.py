"""Count the generated class lists whose names are decoded exactly, by language and encoding."""

# ruff: noqa: E501
import random

from ogive.errors import InputError
from ogive.importing.formats.decoding import decode_text

LISTS_PER_PAIR = 30
# By language: header of the name column, given names, family names.
NAMES = {
    "English": ("Name", "Tom Ann Jack Emma Harry Lucy Sam Kate Zoë José Chloé", "Smith Jones Brown Wood Hall Green King Müller"),
    "German": ("Schüler", "Jörg Anna Lukas Jürgen Lena Sören Paul Käthe", "Müller Schmidt Weiß Schäfer Bauer Köhler Wolf"),
    "French": ("Élève", "Hélène Léa Hugo François Chloé Noël Louis Inès", "Lefèvre Martin Dupré Petit Côté Moreau Roux"),
    "Spanish": ("Nombre", "José María Lucía Pablo Ángel Inés Diego Raúl", "Muñoz García Pérez Ruiz Ibáñez Torres Díaz"),
    "Portuguese": ("Nome", "João Inês Luís Ana Conceição Tomás Rui", "Gonçalves Simões Araújo Silva Magalhães Costa"),
    "Polish": ("Uczeń", "Łukasz Michał Zofia Małgorzata Jan Paweł Ewa", "Wiśniewski Wójcik Nowak Dąbrowski Zieliński Mazur"),
    "Czech": ("Jméno", "Jiří Tomáš Eliška Lukáš Jana Kateřina Petr", "Novák Dvořák Černý Svoboda Růžička Kučera"),
    "Turkish": ("Öğrenci", "Ayşe Çağla Mehmet Gökhan İrem Barış Elif", "Yılmaz Şahin Öztürk Kaya Doğan Çelik Aydın"),
    "Russian": ("Ученик", "Иван Анна Дмитрий Мария Сергей Ольга Пётр", "Ким Шевченко Иванов Петров Смирнов Черных"),
    "Greek": ("Όνομα", "Γιώργος Μαρία Νίκος Ελένη Δημήτρης Άννα", "Παπαδάκης Οικονόμου Νικολάου Γεωργίου Βλάχος"),
    "Arabic": ("الاسم", "محمد فاطمة أحمد ليلى يوسف مريم", "الحسن خليل منصور النجار حداد"),
    "Chinese": ("姓名", "伟 芳 秀英 敏 静 丽 强 磊 子涵 浩然 欣怡", "王 李 张 刘 陈 杨 黄 赵"),
    "Traditional Chinese": ("姓名", "志明 淑芬 家豪 雅婷 冠宇 怡君 俊傑", "陳 林 黃 張 李 王 吳 劉"),
    "Japanese": ("氏名", "太郎 花子 翔 さくら 陽菜 大輝 美咲", "佐藤 鈴木 高橋 田中 渡辺 伊藤"),
    "Korean": ("이름", "민준 서연 지훈 하은 도윤 수빈", "김 이 박 최 정 강"),
}  # fmt: skip
PAIRS = [
    ("English", "cp1252"), ("German", "cp1252"), ("French", "cp1252"), ("Spanish", "cp1252"),
    ("Portuguese", "cp1252"), ("Polish", "cp1250"), ("Czech", "cp1250"), ("Turkish", "cp1254"),
    ("Russian", "cp1251"), ("Greek", "cp1253"), ("Arabic", "cp1256"), ("Chinese", "gb18030"),
    ("Traditional Chinese", "big5"), ("Japanese", "cp932"), ("Korean", "cp949"), ("French", "utf-8"),
    ("Russian", "utf-16"),
]  # fmt: skip
FAMILY_NAME_FIRST = {"Chinese", "Traditional Chinese", "Japanese", "Korean"}


def generate_class_list(language: str, seed: int) -> str:
    """Return a CSV text of 10 to 35 names with 0/1 scores. Every other list has an English header."""
    rng = random.Random(seed)
    header, given_names, family_names = NAMES[language]
    lines = [",".join([header if seed % 2 else "Name", *(f"Q{number}" for number in range(1, 11))])]
    for _ in range(rng.randint(10, 35)):
        given, family = rng.choice(given_names.split()), rng.choice(family_names.split())
        name = family + given if language in FAMILY_NAME_FIRST else f"{given} {family}"
        lines.append(",".join([name, *rng.choices("01", k=10)]))
    return "\n".join(lines) + "\n"


def count_decoded_lists(language: str, encoding: str) -> int:
    def is_decoded(text: str) -> bool:
        try:
            return decode_text(text.encode(encoding))[0] == text.encode()
        except InputError:
            return False

    return sum(is_decoded(generate_class_list(language, seed)) for seed in range(LISTS_PER_PAIR))


def run_benchmark() -> None:
    print(f"| language | encoding | right, of {LISTS_PER_PAIR} |\n|---|---|---|")
    counts = {pair: count_decoded_lists(*pair) for pair in PAIRS}
    for (language, encoding), count in counts.items():
        print(f"| {language} | {encoding} | {count} |")
    print(f"| all | | {sum(counts.values())} of {LISTS_PER_PAIR * len(PAIRS)} |")


if __name__ == "__main__":
    run_benchmark()
