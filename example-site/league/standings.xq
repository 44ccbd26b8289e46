---
title: League standings
---
<p class="lead">Computed from the <a href="/league/">results</a>: matches won, then drawn, then the difference in games.</p>,
<table class="league">
  <caption>Matches and games of each player</caption>
  <tr>{ ("Player", "Won", "Drawn", "Lost", "Games") ! <th scope="col">{ . }</th> }</tr>
  {
    for $game in //game[won]
    group by $player := string($game/player)
    let $wins := count($game[number(won) > number(lost)])
    let $losses := count($game[number(won) < number(lost)])
    let $draws := count($game) - $wins - $losses
    let $for := sum($game/won), $against := sum($game/lost)
    order by $wins descending, $draws descending, $for - $against descending
    return
      <tr>
        <th scope="row">{ $player }</th>
        <td>{ $wins }</td>
        <td>{ $draws }</td>
        <td>{ $losses }</td>
        <td>{ $for }–{ $against }</td>
      </tr>
  }
</table>
