graph[directed 1node[id "r" label "rain"]node[id "s" label "soil" observed "no"]node[id "y" label "r&#233;colte"]
edge[source "r" target "y"]edge[source "s" target "y"]]
