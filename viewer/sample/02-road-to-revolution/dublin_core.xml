<?xml version="1.0" encoding="UTF-8"?>
<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>The Road to Revolution</dc:title>
  <dc:subject>French and Indian War</dc:subject>
  <dc:subject>Proclamation of 1763</dc:subject>
  <dc:subject>Stamp Act</dc:subject>
  <dc:subject>Sons of Liberty</dc:subject>
  <dc:subject>Townshend Acts</dc:subject>
  <dc:subject>Boston Massacre</dc:subject>
  <dc:subject>Tea Act</dc:subject>
  <dc:subject>Boston Tea Party</dc:subject>
  <dc:subject>Intolerable Acts</dc:subject>
  <dc:subject>First Continental Congress</dc:subject>
  <dc:subject>Civil disobedience</dc:subject>
  <dc:subject>United States -- History -- Revolution, 1775-1783 -- Causes</dc:subject>
  <dc:description>Why a quarrel over taxes turned Britain's colonists into rebels between 1763 and 1775.</dc:description>
  <dc:description>The lessons are model-written and these subjects are model-labelled. They show how Keymark works; scores on them are no evidence of quality.</dc:description>
  <dc:type>Text</dc:type>
  <dc:language>en</dc:language>
  <dc:rights>MIT licence</dc:rights>
</oai_dc:dc>
