"""The Import and Export pages of one kind's admin."""

import re
from collections import Counter
from typing import Any

from django.contrib import messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import PermissionDenied
from django.core.signing import BadSignature
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.http import content_disposition_header
from import_export.admin import ImportExportMixin
from import_export.formats.base_formats import CSV, XLSX

from cards.catalogue import card_in
from cards.engine.game import AnyGame
from cards.sheets import pending
from cards.sheets.faults import BadSheet
from cards.sheets.forms import ExportForm, UploadForm
from cards.sheets.grids import MOST_BYTES
from cards.sheets.importing import Choices, Summary, import_sheet
from cards.sheets.layouts import PLAYBOOK, Layout, layouts
from cards.sheets.reading import Entry, read_sheet
from cards.sheets.writing import write_csv, write_xlsx

_FORMATS = {"csv": (CSV, write_csv), "xlsx": (XLSX, write_xlsx)}


class SheetsMixin(ImportExportMixin):  # type: ignore[misc]
    """Goes before `ModelAdmin` among the bases. For playbooks, `kind` is "playbook".

    django-import-export gives the routes, the buttons and the filtered list. Its own import saves
    row by row from a temporary file, whereas a catalogue is only valid as a whole.
    """

    game: AnyGame
    kind: str

    @property
    def sheet_layout(self) -> Layout:
        return layouts(self.game)[self.kind]

    def has_import_permission(self, request: HttpRequest) -> bool:
        return bool(self.has_add_permission(request) and self.has_change_permission(request))

    def has_export_permission(self, request: HttpRequest) -> bool:
        return bool(self.has_view_permission(request))

    def import_action(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not self.has_import_permission(request):
            raise PermissionDenied
        form = self._upload_form(*((request.POST, request.FILES) if request.POST else ()))
        if not form.is_valid():
            return self._sheet_page(request, "import", form=form)
        data = form.cleaned_data["sheet"].read(MOST_BYTES + 1)
        try:
            sheet = read_sheet(self.game, data, self.kind, form.cleaned_data["encoding"])
            summary = self._import(request, sheet.entries, form.choices, dry_run=True)
        except BadSheet as bad:
            return self._sheet_page(request, "import", form=form, faults=bad.faults)
        return self._preview_page(request, sheet.entries, form.choices, summary, sheet.notes)

    def process_import(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not self.has_import_permission(request):
            raise PermissionDenied
        try:
            sealed = request.POST.get("pending", "")
            entries, choices, seen = pending.unseal(
                sealed, self._holder(request), self.sheet_layout
            )
        except BadSignature:
            messages.error(request, "That preview has expired. Upload the sheet again.")
            return redirect(self._route("import"))
        try:
            with transaction.atomic():
                summary = self._import(request, entries, choices, dry_run=True)
                if pending.digest(summary) != seen:
                    note = "The catalogue has changed since the last preview. Check this one."
                    return self._preview_page(request, entries, choices, summary, [note])
                self._import(request, entries, choices, dry_run=False)
        except BadSheet as bad:
            return self._sheet_page(request, "import", form=self._upload_form(), faults=bad.faults)
        messages.success(request, f"Imported: {_totals(summary)}.")
        return redirect(self._route("changelist"))

    def export_action(self, request: HttpRequest) -> HttpResponse:
        if not self.has_export_permission(request):
            raise PermissionDenied
        form = ExportForm(request.POST or None, cards=self.kind != PLAYBOOK)
        if not form.is_valid():
            return self._sheet_page(request, "export", form=form)
        try:
            rows = self.get_export_queryset(request)
        except IncorrectLookupParameters:
            messages.error(request, "The list has no such filter. Choose the filters again.")
            return redirect(self._route("changelist"))
        if self.kind != PLAYBOOK:
            rows = map(card_in, rows.filter(status__in=form.cleaned_data["statuses"]))
        file_format, write = _FORMATS[ending := form.cleaned_data["format"]]
        data = write(self.sheet_layout, sorted(rows, key=_counting_order))
        saved_as = content_disposition_header(True, f"{self.game.id}-{self.kind}.{ending}")
        return HttpResponse(
            data, file_format().get_content_type(), headers={"Content-Disposition": saved_as}
        )

    def _upload_form(self, *sent: Any) -> UploadForm:
        return UploadForm(*sent, cards=self.kind != PLAYBOOK, collected=bool(self.game.decks))

    def _import(
        self, request: Any, entries: list[Entry], choices: Choices, *, dry_run: bool
    ) -> Summary:
        return import_sheet(
            self.game, self.sheet_layout, entries, choices, request.user, dry_run=dry_run
        )

    def _holder(self, request: HttpRequest) -> str:
        return f"sheet of {self.game.id} {self.kind} for {request.user.pk}"

    def _route(self, name: str) -> str:
        return f"{self.admin_site.name}:{'_'.join(self.get_model_info())}_{name}"

    def _preview_page(
        self,
        request: HttpRequest,
        entries: list[Entry],
        choices: Choices,
        summary: Summary,
        notes: list[str],
    ) -> HttpResponse:
        waiting = pending.Pending(entries, choices, pending.digest(summary))
        return self._sheet_page(
            request,
            "preview",
            lines=sorted(summary.lines, key=lambda line: line.result == "unchanged"),
            totals=_totals(summary),
            notes=[*notes, *(f"Not playable yet: {lack}" for lack in summary.missing)],
            pending=pending.seal(waiting, self._holder(request)),
        )

    def _sheet_page(self, request: HttpRequest, page: str, **context: Any) -> HttpResponse:
        verb = "Export" if page == "export" else "Import"
        request.current_app = self.admin_site.name
        context |= self.admin_site.each_context(request) | {
            "opts": self.opts,
            "verb": verb,
            "title": f"{verb} {self.opts.verbose_name_plural}",
            "columns": self.sheet_layout.columns,
        }
        return TemplateResponse(request, f"admin/sheets/{page}.html", context)


def _totals(summary: Summary) -> str:
    counts = Counter(line.result for line in summary.lines)
    return ", ".join(f"{count} {result}" for result, count in sorted(counts.items()))


def _counting_order(card: Any) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), card.key)
