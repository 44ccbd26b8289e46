/** The reference style of the IEEE, in CSL. It has no number before each entry, since a listing is no numbered list. */
export const IEEE_STYLE = `<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
<info><title>IEEE</title><id>parselet-ieee</id></info>
<macro name="date">
  <choose>
    <if variable="issued">
      <date variable="issued" delimiter=" "><date-part name="month" form="short"/><date-part name="year"/></date>
    </if>
  </choose>
</macro>
<macro name="volume">
  <group delimiter=", ">
    <text variable="volume" prefix="vol. "/>
    <text variable="issue" prefix="no. "/>
  </group>
</macro>
<macro name="pages">
  <group delimiter=" "><label variable="page" form="short"/><text variable="page"/></group>
</macro>
<macro name="editors">
  <names variable="editor">
    <name initialize-with=". " and="text"/><label form="short" prefix=", " text-case="capitalize-first"/>
  </names>
</macro>
<macro name="edition">
  <group delimiter=" "><number variable="edition" form="ordinal"/><text term="edition" form="short"/></group>
</macro>
<citation><layout><text variable="title"/></layout></citation>
<bibliography>
  <layout>
    <group delimiter=", " suffix=".">
      <names variable="author"><name initialize-with=". " and="text" delimiter=", "/></names>
      <choose>
        <if type="book"><text variable="title" font-style="italic"/></if>
        <else><text variable="title" quotes="true"/></else>
      </choose>
      <choose>
        <if type="paper-conference chapter" match="any">
          <group delimiter=", ">
            <text variable="container-title" font-style="italic" prefix="in "/>
            <text macro="editors"/>
            <text macro="edition"/>
            <text macro="volume"/>
            <text variable="publisher"/>
            <text macro="date"/>
            <text macro="pages"/>
          </group>
        </if>
        <else>
          <group delimiter=", ">
            <text variable="container-title" font-style="italic"/>
            <text variable="event-title" prefix="presented at "/>
            <text macro="editors"/>
            <text macro="edition"/>
            <text variable="collection-title"/>
            <text variable="genre"/>
            <choose>
              <if variable="number"><text variable="number"/></if>
              <else-if type="article-journal" match="none"><text variable="publisher"/></else-if>
            </choose>
            <text macro="volume"/>
            <text macro="pages"/>
            <text macro="date"/>
          </group>
        </else>
      </choose>
      <text variable="status"/>
      <text variable="DOI" prefix="doi: "/>
    </group>
  </layout>
</bibliography>
</style>`
