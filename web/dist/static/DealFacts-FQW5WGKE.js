import{a as o}from"/static/chunk-RT53K67F.js";import"/static/chunk-55JBNYMC.js";import"/static/chunk-4EQFSC6R.js";export{o as DealFacts};
