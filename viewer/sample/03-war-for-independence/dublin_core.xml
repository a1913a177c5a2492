<?xml version="1.0" encoding="UTF-8"?>
<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>The War for Independence</dc:title>
  <dc:subject>Lexington and Concord</dc:subject>
  <dc:subject>Continental Army</dc:subject>
  <dc:subject>George Washington</dc:subject>
  <dc:subject>Common Sense</dc:subject>
  <dc:subject>Declaration of Independence</dc:subject>
  <dc:subject>natural rights</dc:subject>
  <dc:subject>Saratoga</dc:subject>
  <dc:subject>Valley Forge</dc:subject>
  <dc:subject>Yorktown</dc:subject>
  <dc:subject>Loyalists</dc:subject>
  <dc:subject>Treaty of Paris</dc:subject>
  <dc:subject>Military history</dc:subject>
  <dc:subject>Enlightenment philosophy</dc:subject>
  <dc:description>The fighting from Lexington to Yorktown, the decision for independence, and what the war meant to those who lived through it.</dc:description>
  <dc:description>The lessons are model-written and these subjects are model-labelled. They show how Keymark works; scores on them are no evidence of quality.</dc:description>
  <dc:type>Text</dc:type>
  <dc:language>en</dc:language>
  <dc:rights>MIT licence</dc:rights>
</oai_dc:dc>
