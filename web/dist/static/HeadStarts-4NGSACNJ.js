import{a as o}from"/static/chunk-TUDI6ASX.js";import"/static/chunk-HHK5GYOQ.js";export{o as HeadStarts};
