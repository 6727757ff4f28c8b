@import io.hcpreconciler.finding.*
@import io.hcpreconciler.support.Words
@param Simulation simulation
<section class="card simulation ${simulation.verdict().kebab()}">
  <h2>Simulation</h2>
  <h3>${new SimulationAnswer(simulation).verdict()}</h3>
  @if(!simulation.first().isEmpty())
    <ol>@for(String step : simulation.first())<li>${step}</li>@endfor</ol>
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
          <div class="node ${node.drain().kebab()}${simulation.scenario().touches(node) ? " chosen" : ""}" title="${node.reason()}">
            <b>${node.name()}</b><em>${SimulationAnswer.drain(node.drain())}</em>
            @if(!node.takesDown().isEmpty())<span>Its loss takes down ${Words.list(node.takesDown())}</span>@endif
          </div>
        @endfor
      </div>
    @endfor
  </figure>
</section>
