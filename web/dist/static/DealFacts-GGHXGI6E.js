import{a as o}from"/static/chunk-4JFV65H5.js";import"/static/chunk-B22CBQBP.js";export{o as DealFacts};
