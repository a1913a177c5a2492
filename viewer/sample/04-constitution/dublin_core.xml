<?xml version="1.0" encoding="UTF-8"?>
<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>Making the Constitution</dc:title>
  <dc:subject>Articles of Confederation</dc:subject>
  <dc:subject>Northwest Ordinance</dc:subject>
  <dc:subject>Shays's Rebellion</dc:subject>
  <dc:subject>Constitutional Convention</dc:subject>
  <dc:subject>James Madison</dc:subject>
  <dc:subject>Great Compromise</dc:subject>
  <dc:subject>separation of powers</dc:subject>
  <dc:subject>federalism</dc:subject>
  <dc:subject>Anti-Federalists</dc:subject>
  <dc:subject>Bill of Rights</dc:subject>
  <dc:subject>Constitutional history</dc:subject>
  <dc:subject>Civil liberties</dc:subject>
  <dc:description>From the weak union of the Articles of Confederation to the Constitution and the Bill of Rights.</dc:description>
  <dc:description>The lessons are model-written and these subjects are model-labelled. They show how Keymark works; scores on them are no evidence of quality.</dc:description>
  <dc:type>Text</dc:type>
  <dc:language>en</dc:language>
  <dc:rights>MIT licence</dc:rights>
</oai_dc:dc>
