"""Documents for LibreOffice, and a way to open them in English or German."""

import base64
import io

import odfdo
from PIL import Image

from benchmarks.tasks.programs import SPREADSHEET, reset_settings
from tests.desktops import eventually

_GERMAN = (
    '<item oor:path="/org.openoffice.Office.Linguistic/General">'
    '<prop oor:name="UILocale" oor:op="fuse"><value>de</value></prop></item>'
)


def open_in_office(stage, name, in_german=False):
    reset_settings(stage.home, [SPREADSHEET])
    settings = stage.home / next(iter(SPREADSHEET.settings))
    settings.write_text(settings.read_text().replace("</oor:items>", _GERMAN * in_german + "</oor:items>"))
    stage.open("soffice", "--norestore", "--nologo", name)
    eventually(lambda: any(name in one.title for one in stage.desktop.windows.stacked()))


def picture():
    Image.new("RGB", (9, 9), "red").save(data := io.BytesIO(), "PNG")
    return (
        '<draw:frame text:anchor-type="as-char" svg:width="0.4cm" svg:height="0.4cm"><draw:image><office:binary-data>'
        f"{base64.b64encode(data.getvalue()).decode()}</office:binary-data></draw:image></draw:frame>"
    )


def write_document(path, body):
    """With the text style B, which is bold, and the list style L."""
    document = odfdo.Document("text" if path.suffix == ".odt" else "presentation")
    document.body.clear()
    for style in (
        '<style:style style:name="B" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>',
        '<text:list-style style:name="L"><text:list-level-style-bullet text:level="1" text:bullet-char="•"/>'
        "</text:list-style>",
    ):
        document.content.get_element("//office:automatic-styles").append(odfdo.Element.from_tag(style))
    for part in body:
        document.body.append(odfdo.Element.from_tag(part))
    document.save(path)
    return path
