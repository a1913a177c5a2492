<?xml version="1.0" encoding="UTF-8"?>
<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>The Early Republic</dc:title>
  <dc:subject>Alexander Hamilton</dc:subject>
  <dc:subject>Bank of the United States</dc:subject>
  <dc:subject>Whiskey Rebellion</dc:subject>
  <dc:subject>Democratic-Republicans</dc:subject>
  <dc:subject>Alien and Sedition Acts</dc:subject>
  <dc:subject>Thomas Jefferson</dc:subject>
  <dc:subject>Louisiana Purchase</dc:subject>
  <dc:subject>Lewis and Clark</dc:subject>
  <dc:subject>impressment</dc:subject>
  <dc:subject>Tecumseh</dc:subject>
  <dc:subject>War of 1812</dc:subject>
  <dc:subject>Westward expansion</dc:subject>
  <dc:subject>Two-party system</dc:subject>
  <dc:description>The first presidents, the first political parties, the purchase of Louisiana and a second war with Britain.</dc:description>
  <dc:description>The lessons are model-written and these subjects are model-labelled. They show how Keymark works; scores on them are no evidence of quality.</dc:description>
  <dc:type>Text</dc:type>
  <dc:language>en</dc:language>
  <dc:rights>MIT licence</dc:rights>
</oai_dc:dc>
