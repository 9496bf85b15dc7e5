"""The parts of small QTI 1.2 and 2.1 files."""


def material(text):
    return f'<material><mattext texttype="text/html"><![CDATA[{text}]]></mattext></material>'


def options(name, *texts, prompt="", cardinality="Single"):
    labels = "".join(f'<response_label ident="{text}">{material(text)}</response_label>' for text in texts)
    return f'<response_lid ident="{name}" rcardinality="{cardinality}">{prompt and material(prompt)}<render_choice>{labels}</render_choice></response_lid>'  # noqa: E501


def equal(value, name="r"):
    return f'<varequal respident="{name}">{value}</varequal>'


def scores(test, points=100, action="Set"):
    return f'<respcondition><conditionvar>{test}</conditionvar><setvar action="{action}">{points}</setvar></respcondition>'  # noqa: E501


def item(kind, stem, responses="", conditions=""):
    field = f"<fieldlabel>question_type</fieldlabel><fieldentry>{kind}</fieldentry>"
    metadata = f"<itemmetadata><qtimetadatafield>{field}</qtimetadatafield></itemmetadata>"
    parts = (
        f"<presentation>{material(stem)}{responses}</presentation><resprocessing>{conditions}</resprocessing>"
    )
    return f'<item ident="i">{metadata}{parts}</item>'


def canvas(*items):
    return f'<questestinterop><assessment title="Week 1"><section>{"".join(items)}</section></assessment></questestinterop>'  # noqa: E501


def qti21(declaration, body, processing=""):
    outcome = '<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"/>'
    root = '<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1">'
    return f"{root}{declaration}{outcome}<itemBody>{body}</itemBody>{processing}</assessmentItem>"


def declared(base_type, *correct, cardinality="single", rest=""):
    values = "".join(f"<value>{each}</value>" for each in correct)
    opening = (
        f'<responseDeclaration identifier="RESPONSE" cardinality="{cardinality}" baseType="{base_type}">'
    )
    return f"{opening}<correctResponse>{values}</correctResponse>{rest}</responseDeclaration>"


FIELD = '<response_str ident="r"><render_fib/></response_str>'
ENTRY = '<p>It is <textEntryInteraction responseIdentifier="RESPONSE"/>.</p>'
CHOICES = "".join(f'<simpleChoice identifier="{each}">{each}</simpleChoice>' for each in "abc")
TICKS = f'<choiceInteraction responseIdentifier="RESPONSE" maxChoices="0"><prompt>Which?</prompt>{CHOICES}</choiceInteraction>'  # noqa: E501
