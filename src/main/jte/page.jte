@import io.hcpreconciler.finding.*
@param HtmlReport page
!{Report report = page.report();}
!{SinceLastRun news = report.sinceLastRun();}
!{var arrivals = page.triage().arrivals();}
!{String early = page.earlyReads().orElse(null);}
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${HtmlReport.hash(page.style())}'; script-src '${HtmlReport.hash(page.script())}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.headline()} · hcp-reconciler</title>
<style>$unsafe{page.style()}</style>
</head>
<body>
<header>
  <h1>${page.headline()}</h1>
  <p class="muted"><time id="finished" datetime="${report.run().finishedAt().toString()}">${HtmlReport.minute(report.run().finishedAt())}</time> · ${page.runFacts()}</p>
  @if(early != null)<p class="incomplete mark">${early}</p>@endif
  @if(report.simulation() == null)
  <nav class="tiles" aria-label="Clusters by state">
    @for(ClusterColour colour : ClusterColour.values())
      !{long count = page.triage().count(colour);}
      @if(count > 0)
        !{boolean leads = colour.compareTo(ClusterColour.INCOMPLETE) <= 0;}
        <a class="${colour.kebab()}" href="#${leads ? colour.kebab() : "fleet"}" data-state="${leads ? null : colour.word()}"><b>${count}</b> <span class="mark">${colour.word()}</span></a>
      @endif
      @if(colour == ClusterColour.INCOMPLETE)
        @for(var unread : page.triage().unread().entrySet())
          <a class="incomplete" href="#incomplete"><b>${unread.getValue()}</b> <span class="mark">${unread.getKey()}${unread.getValue() == 1 ? "" : "s"} not read</span></a>
        @endfor
      @endif
    @endfor
    @if(news != null)
      <a class="plain" href="#news"><b>${arrivals.size()}</b> <span>new, ${news.cured().size()} cured</span></a>
    @endif
    <a class="plain" href="#fleet" data-state><b>${report.clusters().size()}</b> <span>in the fleet</span></a>
  </nav>
  @endif
</header>
<main>
@if(report.simulation() != null)
  @template.simulation(report.simulation())
@endif
@for(Urgency urgency : Urgency.values())
  @if(urgency.leads())@template.section(page, urgency)@endif
@endfor
@if(!report.awaitedInVain().isEmpty())
  <section class="error">
    <h2>Not back when the wait ended</h2>
    <ul class="card lines">@for(NotBack late : report.awaitedInVain())<li><b>${late.cluster()}</b> <span>${late.reason()}</span></li>@endfor</ul>
  </section>
@endif
@if(news != null)
  @template.news(page, news, arrivals)
@endif
@for(Urgency urgency : Urgency.values())
  @if(!urgency.leads())@template.section(page, urgency)@endif
@endfor
@template.fleet(page)
</main>
<p id="said" class="unseen" role="status"></p>
<script>$unsafe{page.script()}</script>
</body>
</html>
