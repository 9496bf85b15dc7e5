from django.urls import path

from grading.views import answer_sheets, printing, sheet_files

urlpatterns = [
    path("", printing.paper, name="paper"),
    path("<id:printing_id>/files/<slug:kind>/", printing.printed_file, name="printed_file"),
    path("<id:printing_id>/again/", printing.again, name="typeset_again"),
    path("sheets/new/", answer_sheets.sheet, name="new_sheet"),
    path("sheets/<id:sheet_id>/", answer_sheets.sheet, name="sheet"),
    path("sheets/<id:sheet_id>/take-back/", answer_sheets.take_sheet_back, name="take_sheet_back"),
    path("sheets/upload/", sheet_files.upload, name="upload_sheets"),
    path("sheets/template/", sheet_files.template, name="sheet_template"),
]
