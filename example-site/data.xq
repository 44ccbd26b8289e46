---
title: The site as data
---
<p class="lead">Each annotated page has its data beside it, as XML.</p>,
<table>
  <tr><th scope="col">Page</th><th scope="col">Holds</th><th scope="col">Data</th></tr>
  {
    for $source in /site/page[*]
    return
      <tr>
        <td><a href="{ $source/@url }">{ string($source/@url) }</a></td>
        <td>{ string-join(distinct-values($source/*/name()), ", ") }</td>
        <td><a href="{ $source/@url }index.parselet.xml">XML</a></td>
      </tr>
  }
</table>
