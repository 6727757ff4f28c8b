@import io.hcpreconciler.finding.*
@import io.hcpreconciler.support.Words
@param HtmlReport page
<section id="fleet">
<h2>Fleet <small>${Wording.headline(page.report())}</small></h2>
<div id="controls" hidden>
  <input type="search" id="text" aria-label="Search" placeholder="Name, label or finding">
  <label>Group by <select id="group"><option value="">Nothing</option></select></label>
  <label>State <select data-filter="state"></select></label>
  <label>Hub <select data-filter="hub"></select></label>
  <label>Version <select data-filter="version"></select></label>
  <label>Platform <select data-filter="platform"></select></label>
  <label>Rule <select data-filter="rule"></select></label>
  <label>Label <select id="label"><option value="">None</option></select></label>
  <label>Its value <select data-filter="label"></select></label>
  <p>
    @if(page.report().sinceLastRun() != null)<label><input type="checkbox" id="new"> Only with something new</label>@endif
    <button id="clear">Clear filters</button> <button id="fold" hidden>Fold or unfold all</button> <output id="shown" class="muted"></output>
  </p>
</div>
<table class="card">
<thead><tr><th data-key="state">State</th><th data-key="name">Cluster</th><th data-key="hub">Hub</th><th data-key="version">Version</th><th data-key="platform">Platform</th><th data-key="label" class="labels">Labels</th><th data-key="findings">Findings</th></tr></thead>
<tbody>
@for(PageEntry.OfCluster entry : page.triage().clusters())
!{ClusterReport cluster = entry.report();}
<tr data-rank="${entry.colour().ordinal()}" data-rules="${String.join(" ", cluster.open().stream().map(Finding::rule).distinct().toList())}"><td><span class="badge ${entry.colour().kebab()}">${entry.colour().word()}</span></td><td>@if(entry.hasDetails())<a href="#${entry.anchor()}">${entry.shortName()}</a>@else<span>${entry.shortName()}</span>@endif@if(entry.isNew()) <span class="new">new</span>@endif</td><td>${entry.hub()}</td><td>${cluster.version()}</td><td>${cluster.platform()}</td><td class="labels">@template.labels(cluster)</td><td>@if(!cluster.findings().isEmpty())<b>${entry.tally()}</b> @endif${entry.gist()}</td></tr>
@endfor
</tbody>
</table>
</section>
