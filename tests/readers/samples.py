"""Small records in each dialect, each with the title "Tides" and the subjects in `SUBJECTS`."""

from xml.sax.saxutils import escape

SUBJECTS = ["Moon", "Oceanography, Physical", "Marées"]
DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'
RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
TERMS = 'xmlns:dcterms="http://purl.org/dc/terms/"'


def oai_dc(title, *subjects, more=""):
    fields = "".join(f"\n  <dc:subject>{escape(subject)}</dc:subject>" for subject in subjects)
    return (
        f'<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" {DC}>'
        f"\n  <dc:title>{escape(title)}</dc:title>{fields}{more}\n</oai_dc:dc>"
    )


def lom(title, *keywords):
    fields = "".join(f"<keyword><string>{keyword}</string></keyword>" for keyword in keywords)
    return (
        '<lom xmlns="http://ltsc.ieee.org/xsd/LOM">'
        f"<general><title><string>{title}</string></title>{fields}</general></lom>"
    )


def harvest(records):
    """An OAI-PMH list of {identifier: record}; None stands for a deleted one."""
    listed = "".join(
        f"<record><header><identifier>{name}</identifier></header><metadata>{record}</metadata>"
        "</record>"
        if record
        else f'<record><header status="deleted"><identifier>{name}</identifier></header></record>'
        for name, record in records.items()
    )
    namespace = 'xmlns="http://www.openarchives.org/OAI/2.0/"'
    return f"<OAI-PMH {namespace}><ListRecords>{listed}</ListRecords></OAI-PMH>"


def texts(subjects):
    return [subject.text for subject in subjects]


DUBLIN_CORE = {
    "oai_dc.xml": oai_dc("Tides", *SUBJECTS, more="\n  <dc:creator>Ada &#38; Bo</dc:creator>"),
    "qualified.xml": f"""\n<?xml version='1.0'?><!-- <dc:subject>no</dc:subject> -->
        <!DOCTYPE qdc [<!ENTITY moon "Moon">]>
        <qdc {TERMS} xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" note='a > b'>
        <dcterms:alternative>Ebb</dcterms:alternative><dcterms:title>Tides</dcterms:title>
        <dcterms:subject>&moon;; Oceanography,\n  Physical;</dcterms:subject>
        <dcterms:subject xsi:type="dcterms:DDC">551.46</dcterms:subject>
        <dcterms:subject><![CDATA[Marées]]></dcterms:subject><dcterms:subject/></qdc>""",
    "dublin_core.xml": """<dublin_core>
        <dcvalue element="title" qualifier="alternative">Ebb</dcvalue>
        <dcvalue element="title" qualifier="none">Tides</dcvalue>
        <dcvalue element="subject" language="en">Moon||Oceanography, Physical</dcvalue>
        <dcvalue element="subject" qualifier="lcc">GC301</dcvalue>
        <dcvalue element="subject" qualifier="other" language="fr">Marées</dcvalue>
        </dublin_core>""",
    "dim.xml": """<dim:dim xmlns:dim="http://www.dspace.org/xmlns/dspace/dim">
        <dim:field mdschema="dc" element="title">Tides</dim:field>
        <dim:field mdschema="dc" element="subject">Moon|Oceanography, Physical|Marées</dim:field>
        </dim:dim>""",
    "nested.rdf": f"""<rdf:RDF {RDF} {TERMS}><rdf:Description rdf:about="tides">
        <dcterms:title>Tides</dcterms:title>
        <dcterms:subject><rdf:Description><rdf:value>Moon</rdf:value></rdf:Description>
        </dcterms:subject>
        <dcterms:subject><rdf:Bag><rdf:li>Oceanography, Physical</rdf:li><rdf:li>Marées</rdf:li>
        </rdf:Bag></dcterms:subject></rdf:Description>
        <rdf:Description rdf:about="link"><dcterms:description>A link</dcterms:description>
        </rdf:Description></rdf:RDF>""",
    "linked.rdf": f"""<rdf:RDF {RDF} {DC}>
        <rdf:Description rdf:about="tides" dc:title="Tides" dc:subject="Moon">
        <dc:subject rdf:nodeID="n1"/></rdf:Description>
        <rdf:Description rdf:nodeID="n1"><rdf:value>Oceanography, Physical; Marées</rdf:value>
        </rdf:Description></rdf:RDF>""",
    "book.opf": f"""<package xmlns="http://www.idpf.org/2007/opf"><metadata {DC}>
        <dc:title>Tides</dc:title><dc:subject id="s">Moon</dc:subject>
        <meta refines="#s" property="authority">LCSH</meta>
        <dc:subject>Oceanography, Physical</dc:subject><dc:subject>Marées</dc:subject>
        </metadata></package>""",
    "plain.xml": """<metadata><Title>Tides</Title>
        <Subject>Moon; Oceanography, Physical; Marées</Subject></metadata>""",
    "one-namespace.xml": """<dc xmlns="http://www.openarchives.org/OAI/2.0/oai_dc/">
        <title>Tides</title><subject>Moon; Oceanography, Physical; Marées</subject></dc>""",
    "series.rdf": f"""<rdf:RDF {RDF} {TERMS}><rdf:Description rdf:about="tides">
        <dcterms:title>Tides</dcterms:title><dcterms:isPartOf rdf:resource="sea"/>
        <dcterms:subject><rdf:Bag>
        <rdf:li><dcterms:LCC><rdf:value>GC</rdf:value></dcterms:LCC></rdf:li>
        <rdf:li>Moon</rdf:li><rdf:li>Oceanography, Physical; Marées</rdf:li>
        </rdf:Bag></dcterms:subject></rdf:Description>
        <rdf:Description rdf:about="sea"><dcterms:title>The Sea</dcterms:title></rdf:Description>
        </rdf:RDF>""",
    "harvest.xml": harvest({"oai:0": None, "oai:1": oai_dc("Tides", *SUBJECTS)}),
    "batch.csv": "id,dc.title,dc.subject[en],dc.subject[fr],dc.subject.ddc\r\n"
    '7,Tides,"Moon::fst01::600||Oceanography, Physical",Marées,551\r\n',
}

OTHER_DIALECTS = {
    "lom.xml": lom("Tides", *SUBJECTS),
    "ims.xml": """<lom><general><title><langstring xml:lang="es">Mareas</langstring>
        <langstring xml:lang="en-GB">Tides</langstring></title></general><classification>
        <keyword><langstring>Moon; Oceanography, Physical</langstring></keyword>
        <keyword><langstring>Marées</langstring></keyword></classification></lom>""",
    "content.xml": """<ode><odeProperties>
        <odeProperty><key>pp_title</key><value>Tides</value></odeProperty>
        <odeProperty><key>pp_keywords</key><value>Moon; Oceanography, Physical; Marées</value>
        </odeProperty></odeProperties></ode>""",
}
