@import io.hcpreconciler.finding.*
@import io.hcpreconciler.support.Words
@param Simulation simulation
<section class="${simulation.verdict().kebab()}">
<h2><span class="mark">Simulation</span> <small>${simulation.verdict().kebab()}</small></h2>
<div class="card simulation">
  @if(!simulation.first().isEmpty())
    <h3>Do first</h3>
    <ol>@for(String step : simulation.first())<li>@template.advice(Advice.of(step))</li>@endfor</ol>
  @endif
  @for(String line : new SimulationAnswer(simulation).closing())
    <p>${line}</p>
  @endfor
  <figure class="nodes">
    @for(var zone : simulation.nodesByZone().entrySet())
      <div class="${zone.getKey().isEmpty() ? "zone" : "zone named"}">
        @if(!zone.getKey().isEmpty())
          <small class="muted">${zone.getKey()}</small>
        @endif
        @for(Simulation.NodeOutlook node : zone.getValue())
          <div class="node ${node.drain().kebab()}${simulation.scenario().touches(node) ? " chosen" : ""}">
            <b>${node.name()}</b><em>${SimulationAnswer.drain(node.drain())}</em>
            @if(node.reason() != null)<span class="muted">${node.reason()}</span>@endif
            @if(!node.takesDown().isEmpty())<span>Its loss takes down ${Words.list(node.takesDown())}</span>@endif
          </div>
        @endfor
      </div>
    @endfor
  </figure>
</div>
</section>
