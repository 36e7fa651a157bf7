import{a as o}from"/static/chunk-Z4NUBPSG.js";import"/static/chunk-FA4SJFX5.js";export{o as HeadStarts};
