import{a as o}from"/static/chunk-6Z7AAUN2.js";import"/static/chunk-FCLY2M4X.js";export{o as HeadStarts};
