<?xml version="1.0" encoding="UTF-8"?>
<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>Life in the Thirteen Colonies</dc:title>
  <dc:subject>Jamestown</dc:subject>
  <dc:subject>Virginia Company</dc:subject>
  <dc:subject>tobacco</dc:subject>
  <dc:subject>indentured servants</dc:subject>
  <dc:subject>House of Burgesses</dc:subject>
  <dc:subject>Mayflower Compact</dc:subject>
  <dc:subject>Puritans</dc:subject>
  <dc:subject>Middle Passage</dc:subject>
  <dc:subject>Navigation Acts</dc:subject>
  <dc:subject>mercantilism</dc:subject>
  <dc:subject>Colonial period</dc:subject>
  <dc:subject>Forced migration</dc:subject>
  <dc:description>How England's North American colonies were founded, worked and governed, from Jamestown to the 1750s.</dc:description>
  <dc:description>The lessons are model-written and these subjects are model-labelled. They show how Keymark works; scores on them are no evidence of quality.</dc:description>
  <dc:type>Text</dc:type>
  <dc:language>en</dc:language>
  <dc:rights>MIT licence</dc:rights>
</oai_dc:dc>
