import{a as o}from"/static/chunk-4SSD3CYK.js";import"/static/chunk-SUKAG5MG.js";export{o as HeadStarts};
