@import io.hcpreconciler.finding.*
@param HtmlReport page
!{Report report = page.report();}
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${HtmlReport.hash(page.style())}'; script-src '${HtmlReport.hash(page.script())}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>hcp-reconciler: ${Wording.headline(report)}</title>
<style>$unsafe{page.style()}</style>
</head>
<body>
<header>
  <p class="muted">${page.runFacts()}</p>
  <h1>${Wording.headline(report)}</h1>
</header>
<main>
@if(report.simulation() != null)
  @template.simulation(report.simulation())
@endif
@for(Incident incident : report.incidents())
  @template.incident(page, incident)
@endfor
@template.overview(page)
@if(!report.unread().isEmpty())
  <section class="card incomplete">
    <h2>Files that could not be read</h2>
    <ul>@for(Unread file : report.unread())<li>${file.display()}</li>@endfor</ul>
  </section>
@endif
<div id="filters" hidden>
  <input type="search" id="text" aria-label="Search" placeholder="Search clusters, rules, nodes, messages">
  <select id="mode" aria-label="Remedy">
    <option value="">Any remedy</option>
    @for(Remedy.Mode mode : Remedy.Mode.values())<option>${mode.kebab()}</option>@endfor
  </select>
  <button id="clear">Clear</button>
  <output id="shown" class="muted"></output>
</div>
@for(int i = 0; i < page.clusters().size(); i++)
  @template.cluster(report, page.clusters().get(i), i)
@endfor
</main>
<script>$unsafe{page.script()}</script>
</body>
</html>
