import{a as o}from"/static/chunk-B27G5LVJ.js";import"/static/chunk-RHEYKRYJ.js";export{o as DealFacts};
