"""Making a client's page in a test, and reading back everything that it holds."""

import base64
import json
import re

from core.ledger.entries import Ask
from core.task import Task
from core.usecases.conversation.writing import write_note
from core.usecases.exporting.client.plan import ClientPageChoice
from core.usecases.exporting.client.writing import write_client_page

_INSIDE = re.compile(r"data:[\w/]+;base64,([A-Za-z0-9+/=]+)")


def write_page(project, output, task=None, **choice):
    return write_client_page(project, ClientPageChoice(**choice), output, task or Task())


def page_data(html):
    return json.loads(re.search(r'id="data">(.*?)</script>', html, re.DOTALL)[1])


def files_inside(html):
    return [base64.b64decode(each) for each in _INSIDE.findall(html)]


def without_files(html):
    return _INSIDE.sub("", html)


def say(project, version, text, audience="client", by="Lin", as_fix=True, **others):
    return write_note(
        project, version.id, Ask(text=text, **others), by, Task(), as_fix=as_fix, audience=audience
    )
